package parse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbot/rollbot/parse/internal/picture"
	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/english"
	"github.com/rollbot/rollbot/solver/games"
)

const pictureHelpers = "ABCD"

// A markedBoard is a picture's board with its marks given their roles.
type markedBoard struct {
	picture.Board
	seen picture.Board // before any roles were given
	// rivals are the marks of which one is the ball, if their looks do not say which.
	rivals  []picture.Mark
	guesses []string
}

// ballness is positive for the shapes that mean a ball, and negative for a goal.
func ballness(m picture.Mark) int {
	switch m.Shape {
	case picture.LetterS:
		return 3
	case picture.Round:
		return 1
	case picture.Square, picture.RoundOnSquare: // beside another mark, the second may be a target
		return -1
	case picture.Star, picture.Flag, picture.Bullseye:
		return -2
	case picture.LetterG, picture.LetterE:
		return -3
	case picture.Sprite, picture.Figure, picture.Triangle:
	}
	return 0
}

// outranks reports whether, of two marks, the first is plainly the ball. A blot
// beside a square may be either, and so may a disc beside a figure.
func outranks(m, other picture.Mark) bool {
	switch {
	case m.Shape == picture.LetterS && other.Shape == picture.LetterE: // start and end, or sortie and entrée
		return false
	case m.Shape == picture.Sprite || m.Shape == picture.Figure:
		return other.Shape == picture.LetterG || other.Shape == picture.LetterE || other.Shape == picture.Flag
	case m.Shape == picture.Round && (other.Shape == picture.Figure || m.SameHue(other) && ballness(other) > -2):
		return false
	}
	return ballness(m) > ballness(other)
}

// nameMarks gives roles by the options first, and then by shape. A mark that is
// left without one is a helper where there are thin walls, and otherwise a doubt.
func nameMarks(b picture.Board, o Options) *markedBoard {
	c := &markedBoard{Board: b, seen: b}
	c.Tiles, c.Pieces, c.Unsure = slices.Clone(b.Tiles), slices.Clone(b.Pieces), slices.Clone(b.Unsure)
	if b.Game == "" {
		c.chooseWalls(o)
	}
	marks := slices.Clone(b.Marks)
	slices.SortStableFunc(marks, func(m, n picture.Mark) int { return cmp.Compare(ballness(n), ballness(m)) })
	take := func(at *solver.Cell) (found bool) {
		before := len(marks)
		marks = slices.DeleteFunc(marks, func(m picture.Mark) bool { return at != nil && m.At == *at })
		return len(marks) < before
	}
	ball, goals := o.Start, []solver.Cell{}
	if len(marks) == 1 && isBallOnGoal(marks[0], o) {
		ball, goals, marks = cmp.Or(ball, &marks[0].At), append(goals, marks[0].At), nil
	}
	hasBall, hasGoal := take(o.Start), take(o.Goal)

	if last := len(marks) - 1; !hasGoal && last >= 0 && isGoalMark(marks, hasBall, b.MayHaveHelpers()) {
		goal := marks[last]
		goals, marks = takeGoals(marks)
		// Among several robots, the ball is the one of the goal's colour.
		if i := onlyIndex(marks, goal.SameHue); i > 0 && b.MayHaveHelpers() && ballness(marks[0]) <= 1 {
			marks[0], marks[i] = marks[i], marks[0]
			hasGoal = true
		} else {
			hasGoal = i == 0 && b.MayHaveHelpers()
		}
		if hasGoal && !hasBall {
			ball, hasBall, marks = cmp.Or(ball, &marks[0].At), true, marks[1:]
		}
	}
	switch {
	case hasBall || len(marks) == 0:
	case len(marks) == 1 || c.isRatherTheBall(marks[0], marks[1]) && (len(goals) > 0 || o.Goal != nil || len(marks) == 2 || marks[0].Shape == picture.LetterS):
		ball, marks = cmp.Or(ball, &marks[0].At), marks[1:]
	case o.Start != nil && o.Goal != nil && len(marks) == 2:
		marks = nil // both are moved
	case o.Start != nil: // the marks stay in doubt
	default:
		c.rivals, marks = marks, nil
	}
	c.place(ball, goals, marks, o)
	c.settleThirdKind(o)
	return c
}

// takeGoals parts the last of some marks, and any like it, from the rest. It leaves one to be the ball.
func takeGoals(marks []picture.Mark) (goals []solver.Cell, rest []picture.Mark) {
	goal := marks[len(marks)-1]
	for _, m := range marks {
		if m.At == goal.At || len(marks)-len(goals) > 2 && ballness(goal) < 0 && m.Shape == goal.Shape && m.SameHue(goal) {
			goals = append(goals, m.At)
		} else {
			rest = append(rest, m)
		}
	}
	return goals, rest
}

func isBallOnGoal(m picture.Mark, o Options) bool {
	hidesGoal := o.Start == nil && o.Goal != nil && *o.Goal == m.At
	return m.Shape == picture.RoundOnSquare || hidesGoal && ballness(m) > 0
}

// isRatherTheBall compares two marks. Among robots, being the roundest proves nothing.
func (c *markedBoard) isRatherTheBall(m, other picture.Mark) bool {
	return outranks(m, other) && (m.Shape == picture.LetterS || !c.MayHaveHelpers())
}

// isGoalMark reports whether the last of some marks, in order of ballness, is the goal.
func isGoalMark(marks []picture.Mark, hasBall, amongRobots bool) bool {
	last := marks[len(marks)-1]
	switch {
	case len(marks) == 1:
		return hasBall || ballness(last) < 0
	case len(marks) == 2:
		return outranks(marks[0], last)
	case !hasBall && ballness(marks[0]) < 1 && ballness(last) > -2: // a square among sprites may be anything
		return false
	case !hasBall && ballness(last) == 0 && !amongRobots: // and so may a sprite among discs
		return false
	}
	isAnother := func(m picture.Mark) bool {
		return ballness(m) == ballness(last) && (ballness(m) >= 0 || !m.SameHue(last) || !hasBall && ballness(marks[0]) < 1)
	}
	return !slices.ContainsFunc(marks[:len(marks)-1], isAnother)
}

// onlyIndex returns the index of the one mark that passes a test, or -1.
func onlyIndex(marks []picture.Mark, test func(picture.Mark) bool) int {
	i := slices.IndexFunc(marks, test)
	if i >= 0 && slices.ContainsFunc(marks[i+1:], test) {
		return -1
	}
	return i
}

// chooseWalls takes the other cells for the walls if walls: names the draft's
// floor, or if it is in doubt and the ball or the goal is given on a wall.
func (c *markedBoard) chooseWalls(o Options) {
	isOther := func(at *solver.Cell) bool { return at != nil && slices.Contains(c.OtherWalls, *at) }
	onWall, onOther := c.isWall(o.Start) || c.isWall(o.Goal), isOther(o.Start) || isOther(o.Goal)
	swap := strings.Contains(o.Walls, ".")
	switch {
	case strings.ContainsAny(o.Walls, "#."):
		c.WallsUnsure = false
	case c.WallsUnsure && onWall != onOther:
		swap, c.WallsUnsure = onWall, false
	}
	if !swap || len(c.OtherWalls) == 0 {
		return
	}
	for i := range c.Tiles {
		c.Tiles[i] &^= solver.Wall
	}
	for _, at := range c.OtherWalls {
		*c.tile(at) = solver.Wall
	}
	c.Unsure, c.ThirdKind = without(c.Unsure, c.OtherWalls), without(c.ThirdKind, c.OtherWalls)
}

// without returns the cells that are not among some others.
func without(cells, others []solver.Cell) []solver.Cell {
	drop := make(map[solver.Cell]bool, len(others))
	for _, at := range others {
		drop[at] = true
	}
	return slices.DeleteFunc(slices.Clone(cells), func(at solver.Cell) bool { return drop[at] })
}

// settleThirdKind obeys an option that names the draft's ?.
func (c *markedBoard) settleThirdKind(o Options) {
	var tile solver.Tile
	switch {
	case strings.Contains(o.Walls, "?"):
		tile = solver.Wall
	case strings.Contains(o.Pits, "?"):
		tile = solver.Special2
	case !strings.Contains(o.Floor, "?"):
		return
	}
	for _, at := range c.ThirdKind {
		*c.tile(at) |= tile
	}
	c.Unsure = without(c.Unsure, c.ThirdKind)
}

func (c *markedBoard) isWall(at *solver.Cell) bool {
	return at != nil && at.Within(c.Rows, c.Cols) && *c.tile(*at)&solver.Wall != 0
}

func (c *markedBoard) hasGoal() bool {
	return slices.ContainsFunc(c.Tiles, func(t solver.Tile) bool { return t&solver.Goal != 0 })
}

func (c *markedBoard) tile(at solver.Cell) *solver.Tile { return &c.Tiles[at.Row*c.Cols+at.Col] }

func (c *markedBoard) place(ball *solver.Cell, goals []solver.Cell, spare []picture.Mark, o Options) {
	if ball != nil && c.Game != picture.Chess {
		c.Pieces = slices.DeleteFunc(c.Pieces, func(p solver.Placement) bool { return p.Piece == solver.Ball })
		c.Pieces = append(c.Pieces, solver.Placement{Piece: solver.Ball, At: *ball})
	}
	if o.Goal != nil && o.Goal.Within(c.Rows, c.Cols) && c.Game != picture.Chess {
		goals = []solver.Cell{*o.Goal}
		for i := range c.Tiles {
			c.Tiles[i] &^= solver.Goal
		}
	}
	for _, at := range goals {
		*c.tile(at) |= solver.Goal
	}
	if len(goals) > 1 {
		c.guesses = append(c.guesses, fmt.Sprintf("%d marks read as goals", len(goals)))
	}
	areHelpers := c.MayHaveHelpers() && len(spare) <= len(pictureHelpers) && !slices.ContainsFunc(spare, func(m picture.Mark) bool { return ballness(m) < -1 })
	slices.SortFunc(spare, func(m, n picture.Mark) int { return cmp.Or(m.At.Row-n.At.Row, m.At.Col-n.At.Col) })
	ignored := false
	for i, m := range spare {
		switch {
		case areHelpers:
			c.Pieces = append(c.Pieces, solver.Placement{Piece: solver.Piece(pictureHelpers[i]), At: m.At})
		case o.Start != nil && o.Goal != nil && (c.IsMaze && !m.MayBeWall || c.HasThinWalls() && !c.MayHaveHelpers()), // it is in a passage
			o.Start != nil && m.Shape == picture.Round && len(spare) == 1: // start: chooses between two balls
			ignored = true
		default:
			c.Unsure, c.ThirdKind = append(without(c.Unsure, []solver.Cell{m.At}), m.At), append(slices.Clip(c.ThirdKind), m.At)
		}
	}
	if areHelpers && len(spare) > 0 {
		c.guesses = append(c.guesses, "other marks read as helpers")
	}
	if ignored {
		c.guesses = append(c.guesses, "other marks read as floor")
	}
	// What the user says of a cell settles what is on it, but not the thin walls round it.
	for _, given := range []*solver.Cell{o.Start, o.Goal} {
		if given != nil && (!c.HasThinWalls() || slices.Contains(c.ThirdKind, *given)) {
			c.Unsure, c.ThirdKind = without(c.Unsure, []solver.Cell{*given}), without(c.ThirdKind, []solver.Cell{*given})
		}
	}
}

// reading makes the puzzle, unless something is in doubt.
func (c *markedBoard) reading(o Options) (Reading, *Error) {
	if fault := c.refusal(o); fault != nil {
		return Reading{}, fault
	}
	if q := c.question(); q != nil {
		return Reading{}, c.ask(q, o)
	}
	return c.build(o)
}

// refusal says why no choice of roles would make a puzzle.
func (c *markedBoard) refusal(o Options) *Error {
	switch {
	case c.SizeUnsure:
		return errorf("I see a board, but I am not sure of its rows and columns.").
			mend("Add them, as in size:6x8 (rows first), or correct my draft and send it as text.")
	case len(without(c.Unsure, c.ThirdKind)) > 0:
		return c.doubtCells()
	case strings.Contains(o.Walls, ".") && c.HasThinWalls():
		return errorf("The walls in that picture are lines, so they cannot be swapped with the floor.").mend("Leave out walls:. or correct my draft and send it as text.")
	case c.Unproven:
		return errorf("I see a board, but of a kind that I can misread.").mend(correctDraft)
	case o.Goal != nil && !o.Goal.Within(c.Rows, c.Cols):
		return errorf("The goal at %v is outside the board, which runs from [0,0] to [%d,%d].", *o.Goal, c.Rows-1, c.Cols-1).
			wrap(&solver.SetupError{Fault: solver.OffBoard, At: *o.Goal})
	case len(c.rivals) > 0, len(c.Unsure) > 0 && !c.WallsUnsure:
		return nil
	}
	return c.missing(o)
}

// build hands the cells to the step that gives pasted symbols their roles. A
// board with known symbols needs none, and may have a piece on any tile.
func (c *markedBoard) build(o Options) (Reading, *Error) {
	if c.Game != "" {
		puzzle, err := games.New(c.game(), solver.Setup{Rows: c.Rows, Cols: c.Cols, Tiles: c.Tiles, Pieces: c.Pieces}, o.Rules)
		if err != nil {
			return Reading{}, invalid(err)
		}
		return Reading{Puzzle: puzzle}, nil
	}
	cells := c.tileSymbols()
	for _, p := range c.Pieces {
		if p.Piece == solver.Ball {
			o.Start = &p.At
		} else {
			cells[p.At.Row*c.Cols+p.At.Col] = byte(p.Piece)
		}
	}
	thin := make([]solver.Tile, len(c.Tiles))
	for i, tile := range c.Tiles {
		thin[i] = tile & (solver.WallRight | solver.WallBelow)
	}
	maySwap := o.Walls == "" && len(c.OtherWalls) > 0 && c.isWall(o.Start) && c.isWall(o.Goal)
	o.Walls, o.Rows, o.Cols = "", 0, 0 // these have been obeyed
	o.Pits, o.Floor = strings.ReplaceAll(o.Pits, "?", ""), strings.ReplaceAll(o.Floor, "?", "")
	reading, fault := readSymbols(c.Rows, c.Cols, []rune(string(cells)), thin, nil, o)
	if fault != nil && maySwap {
		fault.Advice = "If walls and floor are the other way round, add walls:. " + fault.Advice
	}
	reading.Guesses = append(c.guesses, reading.Guesses...)
	return reading, fault
}

// game proposes the game that the picture shows. Pieces of one colour have nothing to capture but each other.
func (c *markedBoard) game() solver.GameID {
	isBlack := func(p solver.Placement) bool { return p.Piece >= 'a' }
	if c.Game == picture.Chess && !slices.ContainsFunc(c.Pieces, isBlack) {
		return "solo"
	}
	return cmp.Or(c.Game, mazeID)
}

// missing says so if a maze lacks its ball or its goal.
func (c *markedBoard) missing(o Options) *Error {
	ball := slices.IndexFunc(c.Pieces, func(p solver.Placement) bool { return p.Piece == solver.Ball })
	lack := &solver.SetupError{Fault: solver.NoBall}
	if ball >= 0 {
		lack.Fault = solver.NoGoal
	}
	switch {
	case c.Game == picture.Chess, ball >= 0 && c.hasGoal():
		return nil
	case len(c.Marks) == 1 && (ballness(c.Marks[0]) == 0 || c.Marks[0].Shape == picture.Square) && o.Start == nil && o.Goal == nil:
		// By itself, a square or a sprite may be either end, or a cursor.
		return errorf("I see a board with only one mark, at %v.", c.Marks[0].At).wrap(lack).
			mend("Give both ends, as in start:1,1 goal:2,3 (row, then column, from 0).")
	case ball >= 0:
		at := c.Pieces[ball].At
		return errorf("I see a board but no goal.").wrap(lack).mend("Say where it is; if the ball is hiding it, that is goal:%d,%d", at.Row, at.Col)
	case c.hasGoal():
		return errorf("I see a board but no ball.").wrap(lack).mend("Say where it is, as in start:0,0 (row, then column).")
	}
	return errorf("I see a board but no ball or goal.").wrap(lack).mend("Say where they are, as in start:1,1 goal:2,3 (row, then column, from 0).")
}

// listCells names the first few cells: "[0,1], [2,2] and [2,3]".
func (c *markedBoard) listCells(cells []solver.Cell) string {
	const most = 4
	var names []string
	for _, at := range cells {
		if len(names) == most-1 && len(cells) > most {
			names = append(names, fmt.Sprintf("%d other cells", len(cells)-len(names)))
			break
		}
		names = append(names, games.ByID(c.game()).Style.CellName(at))
	}
	return english.List(names, "and")
}
