package gateway

import (
	"bytes"
	"cmp"
	"encoding/json"
)

// Event is one frame from the gateway.
type Event struct {
	Name     string
	op       opcode
	sequence int64
	frame    []byte
}

// readEvent stops once it has a frame's three short fields. Discord sends them
// before the data, which is then left for its handler to scan.
func readEvent(frame []byte) (Event, error) {
	e := Event{frame: frame}
	wanted := map[json.Token]any{"t": &e.Name, "op": &e.op, "s": &e.sequence}
	fields := json.NewDecoder(bytes.NewReader(frame))
	_, err := fields.Token()
	for err == nil && len(wanted) > 0 && fields.More() {
		var name json.Token
		if name, err = fields.Token(); err == nil {
			err = fields.Decode(cmp.Or(wanted[name], any(new(json.RawMessage))))
			delete(wanted, name)
		}
	}
	return e, err
}

// DataOf decodes an event's data.
func DataOf[T any](e Event) (T, error) {
	var frame struct {
		Data T `json:"d"`
	}
	err := json.Unmarshal(e.frame, &frame)
	return frame.Data, err
}

// isReady reports whether a frame ends an identify or a resume.
func (e Event) isReady() bool { return e.Name == "READY" || e.Name == "RESUMED" }
