package picture

import (
	"slices"

	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/games"
)

// nameRobots names the pieces again if the bot would have drawn them as the robots of Ricochet
// Robots. Any colour may then be the ball, and only the letters on them say which.
func (g grid) nameRobots(r *reading) {
	casts := g.casts(r.Board)
	if len(casts) == 0 {
		return
	}
	letterAt := map[solver.Cell]solver.Piece{}
	for _, p := range r.Pieces {
		letter, _, _ := robotLetters().nearest(stencilOf(g.whiteLetter(p.At)))
		letterAt[p.At] = solver.Piece(letter)
	}
	// A wrong choice of ball has two wrong letters.
	fitting := only(casts, func(cast []solver.Placement) bool {
		return countOf(cast, func(p solver.Placement) bool { return letterAt[p.At] != p.Piece }) < 2
	})
	if len(fitting) == 1 {
		r.Pieces = fitting[0]
		return
	}
	for _, p := range r.Pieces {
		r.Unsure = append(r.Unsure, p.At)
	}
}

// casts names a board's pieces by colour, once for each letter that it may lack, if its puzzle has a legend of its own.
func (g grid) casts(b Board) (casts [][]solver.Placement) {
	usual := games.ByID(b.Game).Legend
	symbols := only(usual, func(s solver.Symbol) bool { return s.Piece != solver.NoPiece })
	if len(b.Pieces) != len(symbols)-1 {
		return nil
	}
	for _, lacked := range symbols {
		isKept := func(s solver.Symbol) bool { return s.Piece != lacked.Piece }
		cast := slices.Clone(b.Pieces)
		for i, s := range only(symbols, isKept) {
			cast[i].Piece = s.Piece
		}
		puzzle, err := games.New(b.Game, solver.Setup{Rows: b.Rows, Cols: b.Cols, Tiles: b.Tiles, Pieces: cast}, "")
		if err != nil || slices.Equal(puzzle.Spec().Legend, usual) {
			continue
		}
		legend := only(puzzle.Spec().Legend, isKept)
		for i, p := range cast {
			_, cast[i].Piece, _ = g.drawnCell(p.At, legend)
		}
		casts = append(casts, cast)
	}
	return casts
}

func (g grid) whiteLetter(c solver.Cell) mask {
	patch, paint := g.resampled(c, 0.3, markSide), medianColour(g.circle(c, 0.22))
	return maskOf(markSide, markSide, func(p int) bool { return patch.pix[p].distance(grey(255)) < 1.2*patch.pix[p].distance(paint) }).touching(core)
}
