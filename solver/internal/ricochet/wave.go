package ricochet

import (
	"math/bits"
	"slices"
)

// A wave is some nodes of one depth, in runs that lie in the store.
type wave [][]node

// runBytes is what it costs to list a run in a wave and then in a layer, with
// the slack that append leaves.
const runBytes = 128

func (w wave) nodes(yield func(node) bool) {
	for _, run := range w {
		for _, n := range run {
			if !yield(n) {
				return
			}
		}
	}
}

// unfinished drops the runs in which no ball has a roll left to try.
func (w wave) unfinished() wave {
	return slices.DeleteFunc(w, func(run []node) bool {
		return !slices.ContainsFunc(run, func(n node) bool { return n.pending() != 0 })
	})
}

// taskNodes is how many nodes a worker takes at a time.
const taskNodes = 128

// A cutter divides a wave into batches of tasks.
type cutter struct {
	run  []node
	rest wave
}

func (c *cutter) done() bool { return len(c.run) == 0 && len(c.rest) == 0 }

// cut appends tasks with up to size nodes in all, and counts their pending balls.
func (c *cutter) cut(tasks [][]node, size int) (batch [][]node, pending int) {
	for size > 0 && !c.done() {
		if len(c.run) == 0 {
			c.run, c.rest = c.rest[0], c.rest[1:]
		}
		task := c.run[:min(size, taskNodes, len(c.run))]
		c.run = c.run[len(task):]
		size -= len(task)
		for _, n := range task {
			pending += bits.OnesCount(n.pending())
		}
		tasks = append(tasks, task)
	}
	return tasks, pending
}
