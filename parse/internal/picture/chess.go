package picture

import (
	"image"
	"sync"

	"github.com/rollbot/rollbot/solver"
)

const (
	chessSide = 8
	// figurines are in the order of chessLetters.
	figurines    = "♔♕♖♗♘♙♚♛♜♝♞♟"
	chessLetters = "KQRBNPkqrbnp"
	figurineSide = 24
)

// ownFigurines are the dark parts of the bot's pieces, in their places on a square.
var ownFigurines = sync.OnceValue(func() alphabet {
	return newAlphabet(figurines, func(r rune) stencil {
		const zoom = 4
		square := glyph(r, zoom*figurineSide)
		fine := paint(zoom*figurineSide, zoom*figurineSide, func(x, y int) colour { return grey(float32(square.AlphaAt(x, y).A)) })
		return levelsOf(fine.halved().halved())
	})
})

// silhouettes are the shapes that most sets of pieces share.
var silhouettes = sync.OnceValue(func() alphabet {
	return newAlphabet("♚♛♜♝♞♟", func(r rune) stencil { return stencilOf(glyphMask(r).spanned()) })
})

func levelsOf(r raster) stencil {
	s := make(stencil, len(r.pix))
	for i, c := range r.blurred().pix {
		s[i] = c.r
	}
	return s.normalised()
}

// spanned fills each row from its first pixel to its last, which closes an open outline.
func (m mask) spanned() mask {
	return maskOf(m.w, m.h, func(i int) bool {
		x, y := i%m.w, i/m.w
		return m.count(image.Rect(0, y, x+1, y+1)) > 0 && m.count(image.Rect(x, y, m.w, y+1)) > 0
	})
}

// squareColours returns the two colours of a chessboard, if the grid is one.
func (g grid) squareColours() (colours [2]colour, ok bool) {
	if g.rows() != chessSide || g.cols() != chessSide || g.pitch() < 2*minInkPitch {
		return colours, false
	}
	var squares [2][]colour
	for i := range g.cells() {
		c := g.cell(i)
		squares[parity(c)] = append(squares[parity(c)], medianColour(g.corners(c, 0.1)))
	}
	colours = [2]colour{medianColour(squares[0]), medianColour(squares[1])}
	contrast, plain := colours[0].distance(colours[1]), 0
	for k := range squares {
		plain += countOf(squares[k], func(c colour) bool { return c.distance(colours[k]) < contrast/3 })
	}
	return colours, (contrast > 25 || g.photograph && contrast > 10) && plain >= g.cells()*3/4
}

func parity(c solver.Cell) int { return (c.Row + c.Col) % 2 }

// readChess reads a chessboard. Only the bot's own figurines are known exactly:
// any other set gives a draft, which also leaves the user to see which way up it is.
func (g grid) readChess() (reading, bool) {
	colours, ok := g.squareColours()
	if !ok {
		return reading{}, false
	}
	own := colours[0].distance(drawnLightSquare) < sameLook && colours[1].distance(drawnDarkSquare) < sameLook
	if own {
		g = g.withinRim()
	}
	r := g.emptyReading()
	r.Game, r.Unproven = Chess, !own
	blocks := 0
	for i := range g.cells() {
		c := g.cell(i)
		patch, ground := g.resampled(c, 0, markSide), medianColour(g.corners(c, 0.1))
		if own {
			ground = colours[parity(c)]
		}
		inner := image.Rect(0, 0, markSide, markSide).Inset(2)
		ink := maskOf(markSide, markSide, func(p int) bool {
			return image.Pt(p%markSide, p/markSide).In(inner) && patch.pix[p].distance(ground) > 1.3*faintInk
		})
		switch {
		case own && lookOf(g.patch(c, 0.2, 7).pix).colour.distance(drawnWall) < 2*faintInk && ink.share(inner.Inset(2)) > 0.95:
			r.Tiles[i] = solver.Wall
			continue
		case ground.distance(colours[parity(c)]) > faintInk && lookOf(g.patch(c, 0.2, 7).pix).isPlain():
			blocks++
			continue
		case ink.share(inner.Inset(4)) < 0.08:
			continue
		}
		piece, sure := guessPiece(patch, ink.touching(inner.Inset(4)))
		if own {
			piece, sure = g.ownPiece(c)
		}
		if !sure {
			r.Unsure = append(r.Unsure, c)
		}
		r.Pieces = append(r.Pieces, solver.Placement{Piece: piece, At: c})
	}
	r.evidence = 2 * float64(g.cells())
	return r, len(r.Pieces) > 0 && blocks <= 3 // more are the walls of a maze with a chequered floor
}

func (g grid) ownPiece(c solver.Cell) (piece solver.Piece, sure bool) {
	dark := g.resampled(c, 0, 2*figurineSide)
	for i, p := range dark.pix {
		// The dark squares are lighter than this, and so count as blank.
		dark.pix[i] = grey(min(max(drawnDarkSquare.g-p.g, 0), 255))
	}
	var best, bestLead float32
	// The lattice may be off by a pixel or so.
	for shift := range 9 {
		shifted := paint(dark.w, dark.h, func(x, y int) colour { return dark.at(x+shift%3-1, y+shift/3-1) })
		if r, likeness, lead := ownFigurines().nearest(levelsOf(shifted.halved())); likeness > best {
			piece, best, bestLead = solver.Piece(chessLetters[r-'♔']), likeness, lead
		}
	}
	return piece, best > 0.75 && bestLead > 0.03
}

func guessPiece(patch raster, ink mask) (piece solver.Piece, sure bool) {
	shape := ink.spanned()
	r, likeness, lead := silhouettes().nearest(stencilOf(shape))
	body := patch.under(shape)
	if light := countOf(body, func(c colour) bool { return c.brightness() > 150 }); 3*light > len(body) {
		r -= '♚' - '♔'
	}
	return solver.Piece(chessLetters[r-'♔']), likeness > 0.6 && lead > 0.03
}
