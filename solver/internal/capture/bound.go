package capture

import (
	"math/bits"

	"github.com/rollbot/rollbot/solver/internal/limit"
)

// A bound gives a number of moves that White needs at least.
//
// It solves the relaxation exactly: the best way to share the targets among
// the white pieces, each making the best tour of its share. That takes time
// exponential in the targets, so with very many it tracks only some, and
// [bound.approaches] speaks for the rest.
type bound struct {
	targets []Square // those tracked come first
	tracked int
	legs    [Pawn + 1][]leg
	// tours[role][share*tracked+t] is the fewest moves in which a piece that
	// stands on target t captures a share of the others.
	tours [Pawn + 1][]count

	// These describe the state last given to prepare.
	left          share
	pieces        []piece
	alone         []cover // by each piece
	before, after []cover // by the pieces that come before it, and after it
	others        cover   // scratch
}

// A share is a set of tracked targets, with a bit for each.
type share uint32

func (s share) first() int { return bits.TrailingZeros32(uint32(s)) }

// A cover gives, for each share, the fewest moves in which some pieces capture it.
type cover []count

// A leg is a way to get to the next target. Only a pawn has more than one: it
// may arrive as a pawn, a queen or a knight.
type leg struct {
	arrives Role
	to      []distances // by target
}

type piece struct {
	role Role
	on   Square
}

const (
	// maxWork is the most table entries that one state may cost.
	maxWork = 250_000
	// entriesPerNode is how many table entries take as long as one position.
	entriesPerNode = 24
)

// work estimates the table entries that one state costs.
func work(pieces, targets int) int {
	splits := 1
	for range targets {
		splits *= 3
	}
	return pieces*targets<<targets + 3*max(pieces-2, 0)*splits
}

// newBound returns nil if some target can never be captured, or if the meter
// refuses the tables.
func newBound(b *board, start state, meter *limit.Meter) *bound {
	r, pieces := relax(b, start), start.white().Len()
	if b.targets&r.walls != 0 {
		return nil
	}
	h := &bound{targets: make([]Square, 0, b.targets.Len()), pieces: make([]piece, 0, pieces)}
	for square := range b.targets.All() {
		h.targets = append(h.targets, square)
	}
	for h.tracked < len(h.targets) && work(pieces, h.tracked+1) <= maxWork {
		h.tracked++
	}
	shares := 1 << h.tracked
	for role, needed := range rolesInPlay(start) {
		if !needed {
			continue
		}
		h.addLegs(&r, Role(role))
		entries := len(h.legs[role]) * (h.tracked*h.tracked*shares/4 + len(h.targets)*len(distances{}))
		if !meter.Spend(entries/entriesPerNode) || !meter.Reserve(2*h.tracked*shares) {
			return nil
		}
		h.addTours(Role(role))
	}
	covers, entries := make([]cover, 3*pieces+1), make(cover, (3*pieces+1)*shares)
	for i := range covers {
		covers[i] = entries[i*shares:][:shares]
	}
	h.alone, h.before, h.after, h.others = covers[:pieces], covers[pieces:2*pieces], covers[2*pieces:3*pieces], covers[3*pieces]
	return h
}

func rolesInPlay(s state) (roles [Pawn + 1]bool) {
	for square := range s.white().All() {
		roles[s.roleOn(square)] = true
	}
	if roles[Pawn] {
		roles[Queen], roles[Rook], roles[Bishop], roles[Knight] = true, true, true, true
	}
	return roles
}

func (h *bound) addLegs(r *relaxation, role Role) {
	arrivals := []Role{role}
	if role == Pawn {
		arrivals = []Role{Pawn, Queen, Knight}
	}
	for _, arrives := range arrivals {
		to := make([]distances, len(h.targets))
		for t, target := range h.targets {
			switch {
			case role != Pawn:
				r.measure(&to[t], role, target)
			case arrives == Pawn:
				r.measurePawn(&to[t], nil, target)
			default:
				r.measurePawn(&to[t], &h.legs[arrives][0].to[t], target)
			}
		}
		h.legs[role] = append(h.legs[role], leg{arrives, to})
	}
}

// addTours builds each tour from those of smaller shares.
func (h *bound) addTours(role Role) {
	all := share(1)<<h.tracked - 1
	h.tours[role] = make([]count, h.tracked<<h.tracked)
	for s := share(1); s < all; s++ {
		for rest := all &^ s; rest != 0; rest &= rest - 1 {
			t := rest.first()
			h.tours[role][int(s)*h.tracked+t] = h.tour(piece{role, h.targets[t]}, s)
		}
	}
}

// tour returns the fewest moves in which one piece captures a share that is not empty.
func (h *bound) tour(p piece, s share) count {
	best := never
	for _, l := range h.legs[p.role] {
		tours := h.tours[l.arrives]
		for rest := s; rest != 0; rest &= rest - 1 {
			t := rest.first()
			best = min(best, l.to[t][p.on&63]+tours[int(s&^(1<<t))*h.tracked+t])
		}
	}
	return best
}

// prepare works out what the moves from a state have in common, and returns
// the cost of doing so in nodes.
func (h *bound) prepare(s state) (nodes int) {
	h.left, h.pieces = 0, h.pieces[:0]
	for t, target := range h.targets[:h.tracked] {
		if s.black.Has(target) {
			h.left |= 1 << t
		}
	}
	for square := range s.white().All() {
		p, alone := piece{s.roleOn(square), square}, h.alone[len(h.pieces)]
		for part := h.left; part != 0; part = (part - 1) & h.left {
			alone[part] = h.tour(p, part)
		}
		h.pieces = append(h.pieces, p)
	}
	if last := len(h.pieces) - 1; last > 0 {
		h.before[1], h.after[last-1] = h.alone[0], h.alone[last]
		for i := 2; i <= last; i++ {
			h.combine(h.before[i], h.before[i-1], h.alone[i-1])
			h.combine(h.after[last-i], h.after[last-i+1], h.alone[last-i+1])
		}
	}
	return work(len(h.pieces), bits.OnesCount32(uint32(h.left)))/entriesPerNode + len(h.pieces)*len(h.targets)/2
}

// combine finds the best way to split every share between two groups of pieces.
func (h *bound) combine(both, a, b cover) {
	for whole := h.left; whole != 0; whole = (whole - 1) & h.left {
		best := b[whole]
		for part := whole; part != 0; part = (part - 1) & whole {
			best = min(best, a[part]+b[whole&^part])
		}
		both[whole] = best
	}
}

// without returns the cover by every piece but one. It is good until the next call.
func (h *bound) without(mover int) cover {
	switch last := len(h.pieces) - 1; {
	case last == 0:
		for part := h.left; part != 0; part = (part - 1) & h.left {
			h.others[part] = never
		}
	case mover == 0:
		return h.after[0]
	case mover == last:
		return h.before[last]
	default:
		h.combine(h.others, h.before[mover], h.after[mover])
	}
	return h.others
}

// maxTracked is more targets than maxWork allows even one piece.
const maxTracked = 16

// An outlook bounds the moves left wherever one piece goes next.
type outlook struct {
	*bound
	idle count // if the piece captures nothing
	// then[role][t] is the moves left once it has come to target t in a role.
	then [Pawn + 1][maxTracked]count
	// approach holds what approaches found, if some targets are not tracked.
	approach []count
}

// look fills in the outlook for one of the prepared state's pieces.
func (h *bound) look(o *outlook, s state, mover int) {
	others, role := h.without(mover), h.pieces[mover].role
	o.bound, o.idle = h, others[h.left]
	o.plan(role, others)
	for promoted := Queen; role == Pawn && promoted <= Knight; promoted++ {
		o.plan(promoted, others)
	}
	if h.tracked < len(h.targets) {
		o.approach = h.approaches(s, mover, o.approach[:0])
	}
}

func (o *outlook) plan(role Role, others cover) {
	tours, tracked := o.tours[role], o.tracked
	for firsts := o.left; firsts != 0; firsts &= firsts - 1 {
		t := firsts.first()
		rest := o.left &^ (1 << t)
		best := others[rest]
		for own := rest; own != 0; own = (own - 1) & rest {
			best = min(best, tours[int(own)*tracked+t]+others[rest&^own])
		}
		o.then[role][t] = best
	}
}

// approaches finds, for each target left, the shortest way to it from another
// one or from a piece other than the mover. Whoever captures a target comes to
// it from such a place, and no two captures share those moves, so the sum is a
// bound too.
func (h *bound) approaches(s state, mover int, into []count) []count {
	for t, target := range h.targets {
		if !s.black.Has(target) {
			into = append(into, 0)
			continue
		}
		best := never
		for i, p := range h.pieces {
			if i != mover {
				best = min(best, h.distance(p, t))
			}
		}
		for _, from := range h.targets {
			for role := King; role <= Pawn && best > 1 && from != target && s.black.Has(from); role++ {
				best = min(best, h.distance(piece{role, from}, t))
			}
		}
		into = append(into, best)
	}
	return into
}

func (h *bound) distance(p piece, t int) count {
	best := never
	for _, l := range h.legs[p.role] {
		best = min(best, l.to[t][p.on&63])
	}
	return best
}

// movesLeft returns the bound once the piece has become p. If it has captured
// a target, that is simply one at no distance.
func (o *outlook) movesLeft(p piece) count {
	best := o.idle
	for _, l := range o.legs[p.role] {
		for firsts := o.left; firsts != 0; firsts &= firsts - 1 {
			t := firsts.first()
			best = min(best, l.to[t][p.on&63]+o.then[l.arrives][t])
		}
	}
	var sum count
	for t, approach := range o.approach {
		sum = min(sum+min(approach, o.distance(p, t)), never)
	}
	return max(best, sum)
}
