package parse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbot/rollbot/parse/internal/facts"
	"github.com/rollbot/rollbot/solver"
)

// explain adds the likeliest advice to the solver's refusal.
func (b *builder) explain(err error) *Error {
	e := invalid(err)
	switch fault := faultOf(err); {
	case b.cast.game.Style == solver.Chessboard:
		if fault.Fault == solver.MissingPiece && b.cast.game.ID == b.cast.game.Kind {
			e.Advice = "White pieces are capitals and black ones small letters, so the queen to capture is q."
		}
	case fault.Fault == solver.NoBall:
		return e.mend("Mark its cell with S, or add start:0,4 (the row, then the column, from 0).").example(b.cast.game.Example)
	case fault.Fault == solver.NoGoal:
		return e.mend("Mark its cell with G, or add goal:4,4 (the row, then the column, from 0).").example(b.cast.game.Example)
	case fault.Fault == solver.OnWall, fault.Fault == solver.OffBoard:
		e.Advice = b.mendPlaces(fault.At)
	case fault.Fault == solver.SharedCell:
		e.Advice = "Choose an empty cell for the start."
	case fault.Fault == solver.Duplicate:
		e.Advice = "Keep one, and write helper balls as A to D; add game:tilt if they all roll at once; put an empty line between two puzzles."
	}
	return e
}

// mendPlaces names the usual slips that would put the start, the goal and the
// bad cell all on floor.
func (b *builder) mendPlaces(bad solver.Cell) string {
	cells := [...]*solver.Cell{cmp.Or(b.options.Start, b.cellOf(b.start)), cmp.Or(b.options.Goal, b.cellOf(first(b.goals)))}
	var mends []string
	if b.options.Walls == "" && !slices.ContainsFunc(cells[:], func(c *solver.Cell) bool { return c != nil && !b.drawnAt(facts.Place{At: *c}, "1") }) {
		mends = append(mends, "If 0 is the wall, add walls:0")
	}
	for _, slip := range [...]struct {
		name string
		undo func(solver.Cell) solver.Cell
	}{
		{"you counted from 1", func(c solver.Cell) solver.Cell { return solver.Cell{Row: c.Row - 1, Col: c.Col - 1} }},
		{"you gave x before y", func(c solver.Cell) solver.Cell { return solver.Cell{Row: c.Col, Col: c.Row} }},
	} {
		options, fits := "", true
		for i, c := range cells {
			if c != nil {
				at := slip.undo(*c)
				options, fits = options+fmt.Sprintf(" %s:%d,%d", [...]string{"start", "goal"}[i], at.Row, at.Col), fits && b.contains(at) && *b.tile(at)&solver.Wall == 0
			}
		}
		if fits && options != "" {
			mends = append(mends, fmt.Sprintf("If %s, use%s", slip.name, options))
		}
	}
	if rows, cols := squarest(b.board.Cols); b.board.Rows == 1 && rows > 1 && bad.Row > 0 {
		mends = append(mends, fmt.Sprintf("If the rows have run together, give the size, such as size:%dx%d", rows, cols))
	}
	return strings.Join(append(mends, "A cell is [row, column], counted from 0 at the top left."), ". ")
}
