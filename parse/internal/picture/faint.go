package picture

import "slices"

// lookAgain seeks a ball or a goal that is missing among the things that are too slight to be marks by themselves.
func (b *layout) lookAgain(traces, inked []trace, f flooring) {
	if len(b.Marks) < 2 {
		b.addUpToTwo(b.lettersAmong(inked, f))
	}
	if len(b.Marks) < 2 && 2*b.faults < b.evidence+2 {
		b.addUpToTwo(b.accents())
	}
	if len(b.Marks) < 2 {
		b.addUpToTwo(slices.Concat(b.pairOfScraps(inked), b.routeEnds(traces)))
	}
}

// addUpToTwo adds some marks, unless that would make more than a ball and a goal.
func (b *layout) addUpToTwo(marks []Mark) {
	marks = only(marks, func(m Mark) bool {
		return !slices.ContainsFunc(b.Marks, func(other Mark) bool { return m.At == other.At || m.touches(other) })
	})
	if len(b.Marks)+len(marks) <= 2 {
		b.Marks = append(b.Marks, marks...)
	}
}

// lettersAmong returns an S and a G or an E, if there are just those, though they are in the colour of a trail.
func (b *layout) lettersAmong(inked []trace, f flooring) (letters []Mark) {
	const most = 200
	if written := only(inked, func(t trace) bool { return t.exits < 2 && t.width < 0.4 }); len(written) < most {
		for _, t := range written {
			if m, ok := b.markAt(t, f); ok && m.isLetter() {
				letters = append(letters, m)
			}
		}
	}
	if len(letters) != 2 || (letters[0].Shape == LetterS) == (letters[1].Shape == LetterS) {
		return nil
	}
	return letters
}

// pairOfScraps returns the only two things in a maze, if both are fine strokes at the rims of their cells.
// A letter at one side of a double-width cell passes for the end of a line.
func (b *layout) pairOfScraps(inked []trace) []Mark {
	isCut := func(t trace) bool {
		return t.width < 0.2 && t.cover > 0.05 && t.exits > 0 && t.colour.distance(t.ground) > 6*faintInk
	}
	if b.IsMaze && len(inked) == 2 && countOf(inked, isCut) == 2 && !slices.Contains(b.sheet.around(inked[0].cell), inked[1].cell) {
		return each(inked, func(t trace) Mark { return Mark{At: b.at(t.cell)} })
	}
	return nil
}

// routeEnds returns the two ends of a route if something stands on each, though it may be in the route's own colour.
func (b *layout) routeEnds(traces []trace) (marks []Mark) {
	const shortest = 6
	if len(traces) < shortest || b.grid.pitch() < minRoundPitch {
		return nil
	}
	on := map[int]trace{}
	for _, t := range traces {
		on[t.cell] = t
	}
	cover := quantile(each(traces, func(t trace) float32 { return t.cover }), 0.7)
	for _, t := range traces {
		next := only(b.waysFrom(t.cell), func(i int) bool { _, ok := on[i]; return ok })
		if len(next) != 1 {
			continue
		}
		before := on[next[0]]
		isOtherInk := t.isInked() && before.isInked() && !isPaintedIn(t.colour, before.colour, t.ground)
		isLarger := t.cover > 1.25*max(cover, before.cover)+0.02
		if !b.hasMarkAt(b.at(t.cell)) && (t.exits > 1 || !isOtherInk && !isLarger) {
			return nil
		}
		marks = append(marks, Mark{At: b.at(t.cell)})
	}
	if len(marks) != 2 {
		return nil
	}
	return marks
}
