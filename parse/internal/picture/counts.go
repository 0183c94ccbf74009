package picture

import "github.com/rollbot/rollbot/solver"

func countOf[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}

// shareOf is 0 if there are no items.
func shareOf[T any](items []T, counts func(T) bool) float64 {
	return float64(countOf(items, counts)) / float64(max(len(items), 1))
}

func only[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func each[T, U any](items []T, of func(T) U) []U {
	all := make([]U, len(items))
	for i, item := range items {
		all[i] = of(item)
	}
	return all
}

func oneIf(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// spaced returns at most so many items, from all along a list.
func spaced[T any](items []T, most int) (some []T) {
	for n := 0; n < len(items); n += ceilDiv(len(items), most) {
		some = append(some, items[n])
	}
	return some
}

func first[T any](items []T, most int) []T { return items[:min(len(items), most)] }

func everySide(test func(solver.Direction) bool) bool {
	return countOf(solver.Directions[:], test) == len(solver.Directions)
}
