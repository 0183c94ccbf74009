package picture

import (
	"cmp"
	"image"
	"slices"
)

// smallestShare is how many times a picture may be as large as its board.
const smallestShare = 70

// findBoxes returns the upright places where a board may be, largest first: the
// whole picture, and the bounds of each large connected drawing in it.
func findBoxes(source *pyramid) []image.Rectangle {
	const most = 8
	if source.boxes != nil {
		return source.boxes
	}
	r := source.levels[0]
	boxes := []image.Rectangle{image.Rect(0, 0, r.w, r.h)}
	// A faint edge may be all that bounds a board, or may join it to its surroundings.
	for _, threshold := range []float32{16, 70} {
		var drawings, tiles []image.Rectangle
		var all image.Rectangle
		for _, part := range r.edgePixels(threshold).parts() {
			box := image.Rectangle{part.box.Min, part.box.Max.Sub(image.Pt(1, 1))}
			all = all.Union(box)
			if min(box.Dx(), box.Dy()) >= 24 && areaOf(box) > len(r.pix)/smallestShare {
				drawings = append(drawings, box)
			} else if min(box.Dx(), box.Dy()) >= 12 {
				tiles = append(tiles, box)
			}
		}
		boxes = slices.Concat(boxes, drawings, joinOverlaps(drawings), joinNeighbours(tiles, boxes[0].Max), []image.Rectangle{all})
	}
	var distinct []image.Rectangle
	for _, box := range boxes {
		same := func(other image.Rectangle) bool { return box.In(other.Inset(-3)) && other.In(box.Inset(-3)) }
		if !box.Empty() && !slices.ContainsFunc(distinct, same) {
			distinct = append(distinct, box)
		}
	}
	slices.SortStableFunc(distinct, func(a, b image.Rectangle) int { return cmp.Compare(areaOf(b), areaOf(a)) })
	source.boxes = first(distinct, most)
	return source.boxes
}

func areaOf(box image.Rectangle) int { return box.Dx() * box.Dy() }

// joinOverlaps makes one box of the two halves of a maze that has a way in and a way out.
func joinOverlaps(boxes []image.Rectangle) []image.Rectangle {
	var joined []image.Rectangle
	for i, a := range boxes {
		for _, b := range boxes[:i] {
			if a.Overlaps(b) && !a.In(b) && !b.In(a) {
				joined = append(joined, a.Union(b))
			}
		}
	}
	return joined
}

// joinNeighbours makes one box of each crowd of things that nearly touch, as spaced tiles and typed lines do.
func joinNeighbours(things []image.Rectangle, size image.Point) (crowds []image.Rectangle) {
	const block, fewest = 4, 4 // pixels, and things
	reach := max(max(size.X, size.Y)/250, 2)
	covered := newMask(size.X/block+1, size.Y/block+1)
	for _, box := range things {
		box = box.Inset(-max(reach, min(box.Dx(), box.Dy())/8))
		box = image.Rectangle{box.Min.Div(block), box.Max.Div(block).Add(image.Pt(1, 1))}.Intersect(covered.whole())
		for i := range areaOf(box) {
			covered.on[(box.Min.Y+i/box.Dx())*covered.w+box.Min.X+i%box.Dx()] = true
		}
	}
	for _, p := range covered.parts() {
		if smallestShare*len(p.members) < len(covered.on) || 2*len(p.members) < areaOf(p.box) {
			continue
		}
		var crowd image.Rectangle
		members := only(things, func(box image.Rectangle) bool { return box.Min.Div(block).In(p.box) })
		for _, box := range members {
			crowd = crowd.Union(box)
		}
		if len(members) >= fewest {
			crowds = append(crowds, crowd.Inset(-min(members[0].Dx(), members[0].Dy())/8).Intersect(image.Rectangle{Max: size}))
		}
	}
	return crowds
}

// edgePixels marks the pixels that differ from the one to the left or above.
func (r raster) edgePixels(threshold float32) mask {
	m := newMask(r.w, r.h)
	for y := range r.h {
		row, above := r.row(y), r.row(max(y-1, 0))
		for x, c := range row {
			left := max(x-1, 0)
			across, down, aslant := c.minus(row[left]), c.minus(above[x]), c.minus(above[left])
			m.on[y*r.w+x] = max(across.dot(across), down.dot(down), aslant.dot(aslant)) > threshold*threshold
		}
	}
	return m
}
