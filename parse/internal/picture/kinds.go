package picture

import (
	"image"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// A sorting divides the cells of a sheet into kinds.
type sorting struct {
	kinds []*kind // of the cells in the box, the largest first
	of    []*kind // for those round it too; nil where none fits
	looks []look
}

// sorted groups the cells by their whole look, or else by their ground alone, so that writing makes no difference.
func (s *sheet) sorted(box image.Rectangle, byGround bool) sorting {
	t := sorting{of: make([]*kind, s.cells()), looks: make([]look, s.cells())}
	for i, q := range s.squares {
		t.looks[i] = q.look
		if byGround && q.hasGround() {
			t.looks[i] = look{colour: q.ground}
		}
	}
	t.kinds = kindsOf(s.in(box), func(i int) look { return t.looks[i] }, s.tolerance())
	for _, k := range t.kinds {
		for _, i := range k.cells {
			t.of[i] = k
		}
	}
	for i, l := range t.looks {
		for _, k := range first(t.kinds, 12) {
			if t.of[i] == nil && s.squares[i].kind != nil && l.distance(k.look) < s.tolerance()+0.3*min(l.spread, k.spread) {
				t.of[i] = k
			}
		}
	}
	s.joinGradients(&t, box)
	t.joinChequers(s.grid)
	return t
}

func (t *sorting) join(kept, k *kind) {
	for i := range t.of {
		if t.of[i] == k {
			t.of[i] = kept
		}
	}
	kept.cells = append(kept.cells, k.cells...)
	t.kinds = slices.DeleteFunc(t.kinds, func(other *kind) bool { return other == k })
	slices.SortStableFunc(t.kinds, bySize)
}

// joinGradients makes one kind of those that shade into each other, in the box and just past it.
func (s *sheet) joinGradients(t *sorting, box image.Rectangle) {
	isGradual := func(i, j int) bool { return t.looks[i].distance(t.looks[j]) <= s.tolerance()*2/3 }
	for range 20 {
		excess := map[[2]*kind]int{} // of gradual steps over sharp ones
		for sm := range s.allSeams(box) {
			if a, b := t.of[sm.cell], t.of[sm.before]; a != b && min(len(a.cells), len(b.cells)) > 2 {
				excess[[2]*kind{a, b}] += 2*int(oneIf(isGradual(sm.cell, sm.before))) - 1
			}
		}
		if !t.joinSmoothest(excess) {
			break
		}
	}
	for _, d := range solver.Directions {
		own := s.along(box, d, 0)
		for n, i := range s.along(box, d, 1) {
			if t.of[i] == nil && s.squares[i].kind != nil && isGradual(i, own[n]) {
				t.of[i] = t.of[own[n]]
			}
		}
	}
}

func (t *sorting) joinSmoothest(excess map[[2]*kind]int) bool {
	var kept, joined *kind
	most, common := 0, first(t.kinds, 24)
	for n, a := range common {
		for _, b := range common[n+1:] {
			if sum := excess[[2]*kind{a, b}] + excess[[2]*kind{b, a}]; sum > most {
				kept, joined, most = a, b, sum
			}
		}
	}
	if most > 0 {
		t.join(kept, joined)
	}
	return most > 0
}

// joinChequers makes one kind of the two colours of a chequered floor.
func (t *sorting) joinChequers(g grid) {
	for n, k := range first(t.kinds, 3) {
		for _, other := range t.kinds[:n] {
			isOn := func(i int) bool { return parity(g.cell(i)) == parity(g.cell(other.cells[0])) }
			if len(k.cells) >= 6 && 2*len(k.cells) > len(other.cells) && shareOf(other.cells, isOn) == 1 && !slices.ContainsFunc(k.cells, isOn) {
				t.join(other, k)
				return
			}
		}
	}
}
