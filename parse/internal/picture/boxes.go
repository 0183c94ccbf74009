package picture

import (
	"cmp"
	"image"
	"slices"
)

// findBoxes returns the upright places where a board may be, largest first: the
// whole picture, and the bounds of each large connected drawing in it.
func findBoxes(source *pyramid) []image.Rectangle {
	const most, smallestShare = 8, 70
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
		boxes = slices.Concat(boxes, drawings, joinOverlaps(drawings), []image.Rectangle{all, joinTiles(tiles).Intersect(boxes[0])})
	}
	var distinct []image.Rectangle
	for _, box := range boxes {
		same := func(other image.Rectangle) bool { return box.In(other.Inset(-3)) && other.In(box.Inset(-3)) }
		if !box.Empty() && !slices.ContainsFunc(distinct, same) {
			distinct = append(distinct, box)
		}
	}
	slices.SortStableFunc(distinct, func(a, b image.Rectangle) int { return cmp.Compare(areaOf(b), areaOf(a)) })
	return first(distinct, most)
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

// joinTiles makes one box of the many squares of one size that a board with gaps between its cells is made of.
func joinTiles(boxes []image.Rectangle) (board image.Rectangle) {
	const fewest = 12
	sides := make([]float32, len(boxes))
	for i, box := range boxes {
		sides[i] = float32(box.Dx())
	}
	// Lettering is smaller than the tiles, and may outnumber them.
	side, tiles := quantile(sides, 0.8), 0
	for _, box := range boxes {
		if max(abs(float32(box.Dx())-side), abs(float32(box.Dy())-side)) <= 2 {
			board, tiles = board.Union(box), tiles+1
		}
	}
	if tiles < fewest || 3*float32(tiles)*side*side < float32(areaOf(board)) {
		return image.Rectangle{}
	}
	return board.Inset(-int(side / 8))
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
