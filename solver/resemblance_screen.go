package solver

import (
	"math"
	"sync"
)

// screenedRows is how many of a strip's rows are looked up.
const screenedRows = 8

// A screen rules out nearly every strip with one look-up for each row. It lets a
// row take the best line in its reach, whatever the other rows take, and counts
// no more than two changes in it. It is indexed by the first line in reach.
type screen [screenedRows + cropSlack]fits

// fits has an entry for every row of cells that a strip can have.
type fits [1 << stripWidth]fit

// A fit has the pairings in which some cells have no change, and no more than one.
type fit struct{ none, one uint64 }

// screens are reused, since one is ten times the size of all else in a sketch.
var screens = sync.Pool{New: func() any { return new(screen) }}

// Release frees a sketch's tables for other sketches. It is optional, and the
// sketch may still be used.
func (b *Sketch) Release() {
	for _, f := range b.filters {
		for _, p := range f.batches {
			if p.screen != nil {
				screens.Put(p.screen)
			}
		}
	}
	b.filters = nil
	if b.colourless != nil {
		b.colourless.Release()
	}
}

func newScreen(lines []line, reach int) *screen {
	s := screens.Get().(*screen)
	var beyond fits
	for i := range min(len(lines), len(s)+reach-1) {
		own := &beyond
		if i < len(s) {
			own = &s[i]
		}
		own.fill(&lines[i])
		for first := max(i-reach+1, 0); first < min(i, len(s)); first++ {
			s[first].include(own)
		}
	}
	return s
}

func (f *fits) fill(l *line) {
	low, high := nibbleFits(l[:4]), nibbleFits(l[4:])
	for upper, h := range &high {
		row := (*[len(low)]fit)(f[upper*len(low):])
		for lower, l := range &low {
			row[lower] = fit{h.none & l.none, h.none&l.one | h.one&l.none}
		}
	}
}

// nibbleFits returns the fit of each row of four cells on four columns of a line.
func nibbleFits(columns [][2]uint64) (all [16]fit) {
	all[0] = fit{math.MaxUint64, math.MaxUint64}
	for col, differ := range columns {
		for cells, f := range all[:1<<col] {
			all[cells] = fit{f.none &^ differ[0], f.one&^differ[0] | f.none}
			all[cells+1<<col] = fit{f.none &^ differ[1], f.one&^differ[1] | f.none}
		}
	}
	return all
}

func (f *fits) include(other *fits) {
	for cells, o := range other {
		f[cells].none |= o.none
		f[cells].one |= o.one
	}
}

// pass returns the pairings in which a strip may have few enough changes.
func (s *screen) pass(strip []byte, first int) uint64 {
	t := everyPairing
	strip = strip[:min(len(strip), screenedRows)]
	rows := s[first:][:len(strip)]
	for own, cells := range strip {
		f := rows[own][cells]
		t.three = t.three&f.none | t.two&f.one | t.one
		t.two = t.two&f.none | t.one&f.one | t.none
		t.one = t.one&f.none | t.none&f.one
		t.none &= f.none
	}
	return t.three
}
