package ricochet

import "errors"

var (
	errNodes = errors.New("out of nodes")
	errBytes = errors.New("out of memory")
	errDepth = errors.New("route too long to record")
)

// A budget is a search's limits, what it has spent and what that has proved.
type budget struct {
	Limits
	nodes, bytes int64
	proved       int
}

// spend takes nodes and bytes if there are enough of both.
func (b *budget) spend(nodes, bytes int64) error {
	switch {
	case nodes > b.Nodes-b.nodes:
		return errNodes
	case bytes > b.Bytes-b.bytes:
		return errBytes
	}
	b.nodes += nodes
	b.bytes += bytes
	return nil
}

// prove records that no route has this many rolls or fewer.
func (b *budget) prove(rolls int) {
	if rolls <= b.proved {
		return
	}
	b.proved = rolls
	if b.Progress != nil {
		b.Progress(rolls)
	}
}
