package picture

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/games"
)

// The colours in which package render draws what a legend gives no colour. A
// test reads its pictures back.
var (
	drawnFloors      = [2]colour{rgb(0xFAF7F0), rgb(0xF2EDE2)}
	drawnWall        = rgb(0x414D6E)
	drawnFlag        = rgb(0xFFC93C)
	drawnHole        = rgb(0x1B2030) // and the page
	drawnLightSquare = rgb(0xF2EDDC)
	drawnDarkSquare  = rgb(0x97B48A)
)

// drawnUnit is the smallest cell, in pixels, that the bot's figures fit into.
const drawnUnit = 26

// readDrawn reads a maze that the bot drew, whose symbols are those of a game's
// legend. It reports whether the floor is the bot's, cell for cell.
func (g grid) readDrawn() (reading, bool) {
	if g.photograph || g.pitch() < minInkPitch-1 {
		return reading{}, false
	}
	at := g.sampler(0.1)
	box := maskOf(g.cols(), g.rows(), func(i int) bool {
		middle := at(float64(g.cell(i).Col)+0.5, float64(g.cell(i).Row)+0.5)
		return middle.offBlend(drawnFloors[0], drawnFloors[1]) < 10 && at(float64(g.cell(i).Col)+0.3, float64(g.cell(i).Row)+0.7).isNear(middle, sameLook)
	}).bounds()
	if box.Empty() {
		return reading{}, false
	}
	g, ok := g.cropped(box).toDrawnPage()
	if !ok {
		return reading{}, false
	}
	g = g.withinRim()
	if g.stretch() > 2*nearlySquare || !g.hasDrawnFloor() {
		return reading{}, false
	}
	var best reading
	for _, game := range games.All() {
		if game.Style != solver.Grid {
			continue
		}
		if r := g.readLegend(game); best.Game == "" || len(r.Unsure) < len(best.Unsure) {
			best = r
		}
	}
	for sm := range g.allSeams(g.whole()) {
		sd := side{g.cell(sm.before), [2]solver.Direction{solver.Right, solver.Down}[sm.way]}
		if (best.Tiles[sm.before]|best.Tiles[sm.cell])&solver.Wall == 0 && g.hasDrawnWall(sd) {
			best.Tiles[sm.before] |= sm.way.wall()
		}
	}
	// On a large board the flag is drawn over its cell's sides, and hides any thin walls there.
	for i, tile := range best.Tiles {
		if tile&solver.Goal != 0 && best.HasThinWalls() && g.isUnderFlag(g.cell(i)) {
			best.Unsure = append(best.Unsure, g.cell(i))
		}
	}
	g.nameRobots(&best)
	best.evidence, best.faults = 4*float64(g.cells()), float64(len(best.Unsure))
	return best, 4*len(best.Unsure) <= g.cells() && len(best.Pieces) > 0
}

// hasDrawnFloor reports whether the pale cells are faintly chequered, as the bot's are.
func (g grid) hasDrawnFloor() bool {
	var pale, wrong int
	for i := 0; i < g.cells(); i += g.cells()/400*2 + 1 {
		c := g.cell(i)
		seen := meanColour(g.corners(c, min(0.1+2/g.pitch(), 0.3))[2:]) // there are shadows at the top
		if seen.offBlend(drawnFloors[0], drawnFloors[1]) < 10 {
			if pale++; seen.distance(drawnFloors[parity(c)]) > seen.distance(drawnFloors[1-parity(c)]) {
				wrong++
			}
		}
	}
	return pale > min(g.cells(), 400)/12 && 6*wrong <= pale
}

// toDrawnPage widens a grid until it meets the bot's dark page on every side.
func (g grid) toDrawnPage() (grid, bool) {
	const most = 4
	at := g.sampler(0)
	isPage := func(sd side) bool {
		return slices.ContainsFunc([]float64{0.2, 0.3, 0.4, 0.5}, func(out float64) bool { return at(sd.at(0.1, out)).isNear(drawnHole, sameLook) })
	}
	grown := map[solver.Direction]int{}
	for _, d := range solver.Directions {
		for ; shareOf(g.strip(d, grown[d]), isPage) < 0.6; grown[d]++ {
			if grown[d] == most {
				return g, false
			}
		}
	}
	return g.cropped(image.Rect(-grown[solver.Left], -grown[solver.Up], g.cols()+grown[solver.Right], g.rows()+grown[solver.Down])), true
}

func (g grid) isUnderFlag(c solver.Cell) bool {
	return countOf(solver.Directions[:], func(d solver.Direction) bool {
		return g.sampler(0)(side{c, d}.at(0.5, 0.03)).isNear(drawnFlag, 2*faintInk)
	}) > 1
}

func (g grid) hasDrawnWall(sd side) bool {
	at := g.sampler(0)
	isWall := func(along float64) bool {
		return slices.ContainsFunc([]float64{0, -0.7, 0.7}, func(pixels float64) bool {
			c := at(sd.at(along, pixels/g.pitch()))
			return c.brightness() < 200 && c.b > c.r-25 && c.offBlend(drawnWall, drawnFloors[0]) < 1.5*faintInk
		})
	}
	return isWall(0.25) && isWall(0.5) && isWall(0.75)
}

func (g grid) readLegend(game *solver.Game) reading {
	r := g.emptyReading()
	r.Game = game.ID
	for i := range g.cells() {
		c := g.cell(i)
		tile, piece, sure := g.drawnCell(c, game.Legend)
		r.Tiles[i] = tile
		if piece != solver.NoPiece {
			r.Pieces = append(r.Pieces, solver.Placement{Piece: piece, At: c})
		}
		if !sure {
			r.Unsure = append(r.Unsure, c)
		}
	}
	return r
}

// A swatch is a colour that some symbol shows.
type swatch struct {
	solver.Symbol
	colour colour
}

// drawnCell matches three rings of a cell with the legend: one within any ball,
// one that only tiles reach, and one outside all but a patch.
func (g grid) drawnCell(c solver.Cell, legend solver.Legend) (tile solver.Tile, piece solver.Piece, sure bool) {
	middle := g.circle(c, 0.22)
	isAll := func(paint colour) bool {
		return countOf(middle, func(c colour) bool { return c.distance(paint) < faintInk }) >= sectors*3/4
	}
	switch {
	case isAll(drawnFloors[parity(c)]):
		return solver.Floor, solver.NoPiece, true
	case isAll(drawnWall):
		return solver.Wall, solver.NoPiece, true
	}
	tiles := []swatch{{colour: drawnFloors[parity(c)]}, {solver.Symbol{Tile: solver.Wall}, drawnWall}}
	var balls []swatch
	for _, s := range legend {
		switch {
		case s.Piece != solver.NoPiece:
			balls = append(balls, swatch{s, rgb(s.Look.Colour)})
		case s.Look.Figure == solver.Flag:
			tiles = append(tiles, swatch{s, drawnFlag})
		case s.Look.Figure == solver.Hole:
			tiles = append(tiles, swatch{s, drawnHole})
		case s.Look.Figure == solver.Patch:
			tiles = append(tiles, swatch{s, rgb(s.Look.Colour)})
		}
	}
	const near = 48
	inner, off := nearestSwatch(slices.Concat(tiles, balls), medianColour(middle))
	corner, cornerOff := nearestSwatch(tiles, medianColour(g.corners(c, 0.16)))
	// On a large board the flag is drawn larger than its cell, and its gold is elsewhere.
	gold := countOf(g.circle(c, 0.45), func(c colour) bool { return c.distance(drawnFlag) < 1.3*near })
	if flag, off := nearestSwatch(tiles, drawnFlag); off == 0 && g.pitch() < drawnUnit && gold > sectors/4 && !isAll(drawnHole) {
		corner, cornerOff = flag, 0
	}
	switch {
	case corner.Look.Figure == solver.Flag && (inner.Piece == solver.NoPiece || off > near):
		under, sure := g.patchUnder(c, tiles)
		return corner.Tile | under, solver.NoPiece, sure && cornerOff < 2*near
	case inner.Look.Figure == solver.Hole:
		rim, rimOff := nearestSwatch(holeRims(), medianColour(g.circle(c, 0.41)))
		return inner.Tile, solver.NoPiece, off < near && rimOff < 2*near && rim.Look == inner.Look
	case inner.Piece != solver.NoPiece && g.pitch() < drawnUnit && cornerOff > sameLook:
		return solver.Floor, inner.Piece, off < near // it covers the corners too
	case inner.Piece != solver.NoPiece:
		under, sure := solver.Floor, true
		if corner.Look.Figure == solver.Flag {
			under, sure = g.patchUnder(c, tiles)
		}
		return (corner.Tile | under) &^ solver.Wall, inner.Piece, sure && off < near && cornerOff < 2*near
	}
	return inner.Tile, solver.NoPiece, off < near
}

// holeRims tell one game's hole from another's.
var holeRims = sync.OnceValue(func() (rims []swatch) {
	for _, game := range games.All() {
		for _, s := range game.Legend {
			if s.Look.Figure == solver.Hole {
				rims = append(rims, swatch{s, rgb(s.Look.Colour)})
			}
		}
	}
	return rims
})

// patchUnder returns the tile of a patch that shows round the edge of a flag.
func (g grid) patchUnder(c solver.Cell, tiles []swatch) (tile solver.Tile, sure bool) {
	at := g.sampler(0)
	// The strip is a few pixels wide, so each side is searched for its least red.
	var rim []colour
	for _, d := range solver.Directions {
		least := drawnFlag
		for out := -0.1; out < 0.01; out += 0.01 {
			seen := meanColour(each([]float64{0.3, 0.4, 0.5, 0.6, 0.7}, func(along float64) colour { return at(side{c, d}.at(along, out)) }))
			if seen.r < least.r && seen.r > seen.b+40 {
				least = seen
			}
		}
		rim = append(rim, least)
	}
	for _, s := range tiles {
		// Gold and floor are both redder than a patch, however they are blurred together.
		isPatch := func(c colour) bool {
			return c.r < (s.colour.r+drawnFloors[1].r)/2+1 && min(c.offBlend(s.colour, drawnFlag), 2*c.offBlend(s.colour, drawnFloors[1])) < faintInk
		}
		if s.Look.Figure == solver.Patch && g.pitch() > markSide && countOf(rim, isPatch) > len(rim)/2 {
			return s.Tile, g.pitch() > 2*drawnUnit // in a smaller cell, blur can pass for it
		}
	}
	return solver.Floor, true
}

func nearestSwatch(swatches []swatch, c colour) (best swatch, distance float32) {
	distance = math.MaxFloat32
	for _, s := range swatches {
		if d := s.colour.distance(c); d < distance {
			best, distance = s, d
		}
	}
	return best, distance
}

// circle returns the colours on a circle about the middle of a cell.
func (g grid) circle(c solver.Cell, radius float64) []colour {
	at, colours := g.sampler(0.04), make([]colour, sectors)
	for k := range colours {
		sin, cos := math.Sincos(2 * math.Pi * float64(k) / sectors)
		colours[k] = at(float64(c.Col)+0.5+radius*cos, float64(c.Row)+0.5+radius*sin)
	}
	return colours
}

// withinRim fits a grid exactly to a board of the bot's, on each side where some floor meets the dark rim.
func (g grid) withinRim() grid {
	const step = 0.25 // pixels
	const dark = 130
	at, edges := g.sampler(0), map[solver.Direction]float64{}
	for _, d := range solver.Directions {
		a := g.axis(wayOf(d))
		var reaches []float32
		for _, sd := range spaced(g.strip(d, 0), 16) {
			for _, along := range []float64{0.1, 0.9} {
				out := -0.45
				for out < 0.5 && at(sd.at(along, out)).brightness() > dark {
					out += step / a.pitch
				}
				if out > -0.45 {
					reaches = append(reaches, float32(out))
				}
			}
		}
		edges[d] = float64(quantile(reaches, 0.6))
	}
	fit := func(a *axis, before, after float64) {
		from, to := a.at(-before), a.at(float64(a.cells)+after)
		a.origin, a.pitch, a.shifts = from, (to-from)/float64(a.cells), nil
	}
	fit(&g.across, edges[solver.Left], edges[solver.Right])
	fit(&g.down, edges[solver.Up], edges[solver.Down])
	return g
}
