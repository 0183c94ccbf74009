package picture

import "math"

// A ruling is the lines on which a maze's walls lie, one way.
type ruling struct {
	axis
	width float64 // of a line, in pixels
	tone  colour  // what a line adds to the profile
}

// share is how much of the pitch a line takes up.
func (r ruling) share() float64 { return r.width / r.pitch }

// narrowed returns thin lines in the middles of wide ones.
func (r ruling) narrowed() ruling {
	r.width = r.pitch / 7
	return r
}

// rulings parts a period into the two stretches that differ most. Either may be the line.
func (p profile) rulings(pitch float64) [2]ruling {
	const phases = 96
	cells := int(float64(len(p.colours))/pitch) + 1
	drift := p.at(float64(p.start) + float64(cells)*pitch).minus(p.at(0))
	var totals [phases + 1]colour // of the phases before each, over all the periods
	for n := range phases {
		totals[n+1] = totals[n].minus(drift.times(float32(n) / phases))
		for k := range cells {
			totals[n+1] = totals[n+1].plus(p.at(float64(p.start) + (float64(k)+(float64(n)+0.5)/phases)*pitch))
		}
	}
	var rise, fall int
	var tone colour
	for end := range phases {
		for start := range end {
			share := float32(end-start) / phases
			excess := totals[end].minus(totals[start]).minus(totals[phases].times(share)).times(1 / sqrt(share*(1-share)))
			if excess.dot(excess) > tone.dot(tone) {
				rise, fall, tone = start, end, excess
			}
		}
	}
	between := func(start, end int, tone colour) ruling {
		middle := math.Mod(float64(start+end)/2/phases, 1)
		a := axis{origin: float64(p.start) + (middle-2)*pitch, pitch: pitch, cells: cells + 4, coherence: 1}
		return p.snapped(ruling{a, float64(end-start) * pitch / phases, tone})
	}
	return [2]ruling{between(rise, fall, tone), between(fall, rise+phases, tone.times(-1))}
}

// snapped moves each line to where it shows best, since programs round their cells to pixels and people draw by eye.
func (p profile) snapped(r ruling) ruling {
	reach, half := min(0.1*r.pitch+0.6, r.pitch/4), r.width/2
	edge := max(0.5, 0.1*min(r.width, r.pitch-r.width))
	r.shifts = make([]float64, r.cells+1)
	for k := range r.shifts {
		var most float32
		for shift := -reach; shift <= reach; shift += 0.25 {
			x := r.origin + float64(k)*r.pitch + shift
			line := p.at(x - half + edge).plus(p.at(x + half - edge)).minus(p.at(x - half - edge)).minus(p.at(x + half + edge))
			if size := line.dot(r.tone) * float32(1-0.3*math.Abs(shift)/reach); size > most {
				most, r.shifts[k] = size, shift/r.pitch
			}
		}
	}
	return r
}

// parted gives each line a cell of its own.
func (r ruling) parted() axis {
	a := axis{origin: r.origin - r.pitch/4, pitch: r.pitch / 2, cells: 2*r.cells + 1, coherence: 1}
	excess := max(r.share()-0.5, 0)
	for _, shift := range r.shifts {
		a.shifts = append(a.shifts, 2*shift-excess, 2*shift+excess)
	}
	return a
}

// A band is some pixels, one way.
type band struct{ from, to int }

func bandAt(middle, width float64) band {
	n := max(math.Round(width), 1)
	from := int(math.Floor(middle - n/2 + 0.5))
	return band{from, from + int(n)}
}

// crossing returns the bands just before a line, on it and just after it.
func (r ruling) crossing(k int) [3]band {
	at, room, width := r.at(float64(k)), r.pitch-r.width, 0.7*r.width
	if r.width < 3 && room > 3.5 {
		width = r.width + 1 // a hairline is often spread over two pixels
	}
	out := r.width/2 + min(0.15*room+1, room/2)
	return [3]band{bandAt(at-out, 0.15*room), bandAt(at, width), bandAt(at+out, 0.15*room)}
}

// lanes returns the middle and the two sides of the room after a line.
func (r ruling) lanes(k int) [3]band {
	middle, room := (r.at(float64(k))+r.at(float64(k+1)))/2, r.pitch-r.width
	out := max(0.3*room-0.7, 0)
	return [3]band{bandAt(middle, 0.2*room), bandAt(middle-out, 0.2*room), bandAt(middle+out, 0.2*room)}
}
