package render

import (
	"errors"
	"image"
	"io"
	"slices"

	"github.com/rollbot/rollbot/render/internal/paint"
	"github.com/rollbot/rollbot/solver"
)

var errNoBoard = errors.New("render: the scene has no board")

// PNG draws the scene as a picture, with coordinates and numbered stops. A board
// of more than 100 cells a side is drawn as an overview. A caption says what
// there was no room for. A route that would be a tangle gets a board for each move.
func PNG(w io.Writer, given Scene) error {
	if given.Puzzle == nil {
		return errNoBoard
	}
	c := newScene(given).draw()
	defer c.Release()
	return c.EncodePNG(w)
}

func (s *scene) draw() *paint.Canvas {
	if s.needsPanels() {
		return s.drawPanels()
	}
	p := layOut(s, newLayout(s, 1), s.pieces)
	keyLines := 0
	if s.compares() {
		keyLines = 2
	}
	c := p.newCanvas(keyLines)
	if s.compares() {
		p.drawKey(c)
	}
	p.drawPlay(c)
	return c
}

// drawPlay draws all that lies on the ground: routes, pieces and marks.
func (p *picture) drawPlay(c *paint.Canvas) {
	p.drawWake(c)
	drawn := arrowSet{}
	for route, trace := range p.routes {
		for i, m := range trace.All() {
			p.drawTrailOnce(c, routeArrow{m, route}, i, drawn)
		}
	}
	p.drawMoverDiscs(c)
	p.drawCaptures(c)
	p.drawEndings(c)
	p.drawPins(c)
	for _, piece := range p.pieces {
		drawFigure(c, p.look(piece.Piece), p.centre(piece.At), p.unit)
	}
	p.drawFault(c)
	for _, b := range p.badges {
		b.draw(c)
	}
}

// picture is a scene laid out for drawing, still or in motion.
type picture struct {
	*scene
	layout
	offsets map[routeArrow]offset
	ends    []ending
	// movers is for the Steps where pieces are lifted.
	movers movers
	// pins are goals drawn larger than their cells, on top of the route.
	pins []solver.Cell
	// taken has the cells whose centres hold a piece or a pin.
	taken map[solver.Cell]bool
	// fleeting is set for an animation in which a finished move leaves no trail.
	fleeting bool

	badges       []badge
	badgesAt     map[solver.Cell]int
	badgesWanted int
}

// maxPins keeps a board that is strewn with goals from vanishing under them.
const maxPins = 16

// newPicture lays a scene out for an animation. Lifted pieces leave nothing on
// the squares that they quit, so only those where they end are kept clear.
func newPicture(s *scene, zoom float64) *picture {
	pieces := s.pieces
	if s.lifts() {
		pieces = s.finalPieces()
	}
	p := layOut(s, newLayout(s, zoom), pieces)
	if p.fleeting = isTangled(s.routes[0]); p.fleeting {
		p.badges, p.badgesWanted, p.offsets = nil, 0, nil
	}
	return p
}

// layOut places arrows and badges so that they keep clear of pieces.
func layOut(s *scene, l layout, pieces []solver.Placement) *picture {
	p := &picture{scene: s, layout: l, taken: map[solver.Cell]bool{}}
	if s.lifts() {
		p.movers = moversOf(s.routes[0])
	} else {
		p.ends = p.endings()
	}
	if !p.overview {
		p.offsets = assignOffsets(s.routes)
	}
	if p.crowded() {
		if goals, total := s.goals(maxPins); total <= maxPins {
			p.pins = goals
		} else if last := lastMotion(s.routes[0]); s.arrives(last) {
			p.pins = []solver.Cell{last.To}
		}
	}
	for _, pin := range p.pins {
		p.taken[pin] = true
	}
	for _, piece := range pieces {
		p.taken[piece.At] = true
	}

	var badges []badge
	if s.Costs {
		badges, p.badgesWanted = p.costBadges()
	} else {
		badges, p.badgesWanted = p.moveBadges()
	}
	p.placeBadges(badges)
	return p
}

// isTaken reports whether a badge in the middle of a cell would hide something.
func (p *picture) isTaken(cell solver.Cell) bool { return p.taken[cell] || p.isGoal(cell) }

// newCanvas draws all that lies beneath the route, and leaves some lines free
// between the board and the notes.
func (p *picture) newCanvas(freeLines int) *paint.Canvas {
	height := p.captionTop() + (freeLines+len(p.notes()))*lineHeight + padding/2
	c := paint.NewCanvas(image.Pt(p.width, height), backdropColour)
	p.drawGround(c)
	p.drawStops(c)
	p.drawTargets(c)
	p.drawNotes(c, freeLines)
	return c
}

func (p *picture) drawStops(c *paint.Canvas) {
	// Dots as small as an overview's cells show only if there are many.
	few := len(p.Stops) <= maxBadges
	for _, stop := range p.Stops {
		switch at := p.centre(stop.At); {
		case p.overview && !few:
			c.FillRect(at.Around(both(p.cell*0.3)), stopColour)
		case !p.isGoal(stop.At):
			c.Fill(paint.Disc(at, max(3, p.cell*0.14)), stopColour)
		}
	}
}

// drawTargets marks free cells with a small ring, and rings any piece or goal.
func (p *picture) drawTargets(c *paint.Canvas) {
	for _, target := range p.Targets {
		radius := p.unit * 0.19
		if p.isTaken(target) {
			radius = p.unit * 0.49
		}
		c.Fill(paint.Ring(p.centre(target), radius, p.unit*0.08), targetColour)
	}
}

// drawCaptures rings each captured piece.
func (p *picture) drawCaptures(c *paint.Canvas) {
	for _, trace := range p.routes {
		for _, m := range trace.All() {
			if m.Captures != solver.NoPiece {
				c.Fill(paint.Ring(p.centre(m.To), p.unit*0.49, p.unit*0.055), faultColour)
			}
		}
	}
}

// ending is where a route leaves a ball, short of a goal.
type ending struct {
	at     solver.Cell
	colour paint.Colour
}

func (p *picture) endings() []ending {
	type numbered struct {
		solver.Motion
		move int
	}
	var endings []ending
	for route, trace := range p.routes {
		var last []numbered // of each piece
		for i, m := range trace.All() {
			last = append(slices.DeleteFunc(last, func(earlier numbered) bool { return earlier.To == m.From }), numbered{m, i})
		}
		for _, m := range last {
			if !p.arrives(m.Motion) {
				endings = append(endings, ending{m.To, p.trailColour(route, m.move, m.Piece)})
			}
		}
	}
	return endings
}

func (p *picture) drawEndings(c *paint.Canvas) {
	for _, end := range p.ends {
		radius := max(p.unit*0.37, p.badgeRadius()+5)
		if p.badgesAt[end.at] > 1 || p.isTaken(end.at) {
			radius = p.unit * 0.48
		}
		c.Fill(paint.Ring(p.centre(end.at), radius, max(2, p.unit*0.05)), end.colour)
	}
}

func (p *picture) drawPins(c *paint.Canvas) {
	for _, pin := range p.pins {
		drawFigure(c, p.Legend.Tile(solver.Goal).Look, p.centre(pin), p.unit)
	}
}

func (p *picture) drawFault(c *paint.Canvas) {
	if p.Fault != nil && p.Board.Contains(*p.Fault) {
		drawCross(c, p.centre(*p.Fault), p.unit)
	}
}
