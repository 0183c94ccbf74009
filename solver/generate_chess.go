package solver

import (
	"context"

	"github.com/rollbot/rollbot/solver/internal/capture"
)

var chessLevels = [...]struct{ moves, obstacles, pieces span }{
	Easy:   {span{3, 3}, span{6, 12}, span{1, 3}},
	Medium: {span{4, 4}, span{9, 15}, span{2, 3}},
	Hard:   {span{5, 6}, span{12, 18}, span{2, 3}},
	Expert: {span{7, 9}, span{16, 22}, span{2, 3}},
}

// recruits holds each role as often as it should turn up. The king is last
// because it is never the hero: its routes are long without being hard to see.
var recruits = [...]capture.Role{
	capture.Rook, capture.Rook, capture.Rook, capture.Bishop, capture.Bishop, capture.Bishop,
	capture.Knight, capture.Knight, capture.Knight, capture.Queen, capture.Queen, capture.Pawn, capture.King,
}

// A chessBrief is what one attempt at a capture puzzle aims for.
type chessBrief struct {
	moves    int
	hero     capture.Role // the piece that makes the route, unless it takes teamwork
	teamwork bool         // one piece must make way for another
}

func designChess(ctx context.Context, d dice, l Level) (Setup, error) {
	const stepsPerAttempt = 1500
	level := chessLevels[l]
	for ctx.Err() == nil {
		army := []capture.Role{recruits[d.below(len(recruits)-1)]}
		for range d.in(level.pieces) - 1 {
			army = append(army, recruits[d.below(len(recruits))])
		}
		brief := chessBrief{moves: d.in(level.moves), hero: army[0], teamwork: len(army) > 1 && d.below(3) == 0}
		draft := d.scatterChess(army, d.in(level.obstacles))
		if p, ok := anneal(d, draft, stepsPerAttempt, d.shiftOne, brief.faults); ok {
			return chessSetupOf(p), nil
		}
	}
	return Setup{}, ctx.Err()
}

func (d dice) scatterChess(army []capture.Role, obstacles int) capture.Position {
	queen := capture.Square(d.below(chessSide * chessSide))
	p := capture.Position{Black: queen.Set(), Targets: queen.Set()}
	p.Roles[queen] = capture.Queen
	for _, role := range army {
		square := d.squareFor(&p, role)
		p.Roles[square], p.White = role, p.White|square.Set()
	}
	for range obstacles {
		p.Obstacles |= d.squareFor(&p, 0).Set()
	}
	return p
}

// squareFor picks an empty square on which a role may stand.
func (d dice) squareFor(p *capture.Position, role capture.Role) capture.Square {
	for {
		square := capture.Square(d.below(chessSide * chessSide))
		if !p.Occupied().Has(square) && (role != capture.Pawn || !onEndRank(cellOf(square))) {
			return square
		}
	}
}

// shiftOne moves a piece or an obstacle to an empty square.
func (d dice) shiftOne(p capture.Position) capture.Position {
	from := capture.Square(d.below(chessSide * chessSide))
	for !p.Occupied().Has(from) {
		from = capture.Square(d.below(chessSide * chessSide))
	}
	to := d.squareFor(&p, p.Roles[from])
	p.Roles[from], p.Roles[to] = 0, p.Roles[from]
	for _, set := range [...]*capture.Set{&p.White, &p.Black, &p.Targets, &p.Obstacles} {
		if set.Has(from) {
			*set ^= from.Set() | to.Set()
		}
	}
	return p
}

// faults scores how far a position is from the brief.
func (b chessBrief) faults(p capture.Position) int {
	census := capture.TakeCensus(p, b.moves+2)
	if census.Routes == 0 {
		return hopeless
	}
	return 3*abs(len(census.Route)-b.moves) + min(census.Routes-1, 3) + b.dullness(p, census.Route) + b.lackOfDecoys(p)
}

// dullness scores what makes a route less fun than the brief asks.
func (b chessBrief) dullness(p capture.Position, route []capture.Move) int {
	const mostPlods = 3 // moves of a king or a pawn
	opener, teamwork, plods := p.Roles[route[0].From], false, 0
	for i, move := range route {
		teamwork = teamwork || i > 0 && move.From != route[i-1].To
		if role := p.Roles[move.From]; role == capture.King || role == capture.Pawn {
			plods++
		}
		p.Play(move)
	}
	faults := max(plods-mostPlods, 0)
	if teamwork != b.teamwork {
		faults += 3
	}
	// Left to chance, the strongest piece would nearly always be the answer.
	if !teamwork && opener != b.hero {
		faults += 2
	}
	return faults
}

// lackOfDecoys scores how few wrong ways there are to try.
func (b chessBrief) lackOfDecoys(p capture.Position) int {
	const (
		leastOpenings = 6 // first moves to choose from
		leastFreedom  = 3 // squares for each piece, or it is a mere obstacle
	)
	var decoys capture.Set
	faults, openings, contenders := 0, 0, 0
	for from := range p.White.All() {
		roam := p.Roam(from)
		decoys |= roam &^ p.Black
		openings += p.Reach(from).Len()
		faults += max(leastFreedom-roam.Len(), 0)
		contenders += (roam & p.Black).Len()
	}
	// Which piece to use is only a question if another could get there too.
	if !b.teamwork && contenders < min(p.White.Len(), 2) && b.hero != capture.Pawn {
		faults += 2
	}
	return faults + max(leastOpenings-openings, 0) + max(3*b.moves-decoys.Len(), 0)
}

func chessSetupOf(p capture.Position) Setup {
	s := Setup{Kind: Queen, Rows: chessSide, Cols: chessSide, Tiles: make([]Tile, chessSide*chessSide)}
	for square := range p.Obstacles.All() {
		s.Tiles[square] = Wall
	}
	s.Pieces = chess{position: p}.Board().pieces
	return s
}
