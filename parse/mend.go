package parse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollbot/rollbot/solver"
)

// explain adds the likeliest mend to the solver's refusal of a maze.
func (m *maze) explain(err error) *Error {
	e := invalid(err)
	switch fault := faultOf(err); fault.Fault {
	case solver.NoBall:
		if len(m.loose) > 2 {
			return e.mend("There are %d pairs of numbers beside it; say which is which, as in start = [0,4], goal = [4,4].", len(m.loose))
		}
		return e.mend("Mark its cell with S, or add start:0,4 (the row, then the column, from 0).")
	case solver.NoGoal:
		return e.mend("Mark its cell with G, or add goal:4,4 (the row, then the column, from 0).")
	case solver.OnWall, solver.OffBoard:
		return e.mend("%s", m.mendPlaces(fault.At))
	case solver.SharedCell:
		return e.mend("Choose an empty cell for the start.")
	default:
		return e
	}
}

// mendPlaces names the usual slips that would put the start, the goal and the
// bad cell all on floor.
func (m *maze) mendPlaces(bad solver.Cell) string {
	start, goal := m.options.Start, m.options.Goal
	if start == nil && len(m.starts) > 0 {
		start = &m.starts[0].at
	}
	if goal == nil && len(m.goals) > 0 {
		goal = &m.goals[0].at
	}
	var mends []string
	if m.zeroCouldBeWall(start, goal) {
		mends = append(mends, "If 0 is the wall, add walls:0")
	}
	for _, slip := range [...]struct {
		name string
		undo func(solver.Cell) solver.Cell
	}{
		{"you counted from 1", func(c solver.Cell) solver.Cell { return solver.Cell{Row: c.Row - 1, Col: c.Col - 1} }},
		{"you gave x before y", func(c solver.Cell) solver.Cell { return solver.Cell{Row: c.Col, Col: c.Row} }},
	} {
		if options, ok := m.retyped(start, goal, slip.undo); ok {
			mends = append(mends, fmt.Sprintf("If %s, use%s", slip.name, options))
		}
	}
	if rows, cols := squarest(m.Cols); m.Rows == 1 && rows > 1 && bad.Row > 0 {
		mends = append(mends, fmt.Sprintf("If the rows have run together, give the size, such as size:%dx%d", rows, cols))
	}
	return strings.Join(append(mends, "A cell is [row, column], counted from 0 at the top left."), ". ")
}

// retyped gives the options that undo a slip, if that puts both cells on floor.
func (m *maze) retyped(start, goal *solver.Cell, undo func(solver.Cell) solver.Cell) (options string, ok bool) {
	for i, c := range [...]*solver.Cell{start, goal} {
		if c == nil {
			continue
		}
		at := undo(*c)
		if !m.isFloor(at) {
			return "", false
		}
		options += fmt.Sprintf(" %s:%d,%d", [...]string{"start", "goal"}[i], at.Row, at.Col)
	}
	return options, options != ""
}

func (m *maze) zeroCouldBeWall(cells ...*solver.Cell) bool {
	return m.options.Walls == "" && !slices.ContainsFunc(cells, func(c *solver.Cell) bool {
		return c != nil && (!m.contains(*c) || m.Cells[m.index(*c)] != '1')
	})
}
