package render

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/rollbot/rollbot/solver"
)

// place names a cell as the scene's players would.
func (s Scene) place(c solver.Cell) string {
	if s.isChess() {
		return c.Square()
	}
	return c.String()
}

// pieceName is "the ball", "helper A", "the rook" or "the black rook".
func pieceName(p solver.Piece) string {
	switch {
	case p.Black():
		return "the black " + p.String()
	case p.White() || p == solver.Ball:
		return "the " + p.String()
	}
	return p.String()
}

// routeTitles stand in for names that are missing or cannot be drawn.
var routeTitles = [2]string{"First route", "Second route"}

// routeTitle is "First route (Ann)".
func (s Scene) routeTitle(route int) string {
	if name := tidyName(s.Names[route]); name != "" {
		return routeTitles[route] + " (" + name + ")"
	}
	return routeTitles[route]
}

// maxNameBytes has room for any name that Discord allows, in any script.
const maxNameBytes = 128

// tidyName makes a user's name one short line that cannot reorder the text
// around it.
func tidyName(name string) string {
	kept, more := name, false
	if len(name) > maxNameBytes {
		// The last cluster may have been cut, so it goes too.
		kept, more = withoutLastCluster(strings.ToValidUTF8(name[:maxNameBytes], "")), true
	}
	kept = strings.Join(strings.FieldsFunc(strings.ToValidUTF8(kept, ""), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control)
	}), " ")
	if more && kept != "" {
		return kept + "…"
	}
	return kept
}

// withoutLastCluster drops what a reader would see as the last character.
func withoutLastCluster(text string) string {
	last := 0
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		last, _ = clusters.Positions()
	}
	return text[:last]
}

// number writes n with commas between the thousands.
func number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", number(n/1000), n%1000)
}

// count is "1 move" or "1,200 moves".
func count(n int, noun string) string { return number(n) + " " + plural(n, noun) }

func plural(n int, noun string) string {
	if n == 1 {
		return noun
	}
	return noun + "s"
}

// list is "a, b and c".
func list(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// listSome lists up to limit items, and says how many of the total it left out.
func listSome[T any](items []T, total, limit int, name func(T) string) string {
	var names []string
	for _, item := range items[:min(len(items), limit)] {
		names = append(names, name(item))
	}
	if total > len(names) {
		names = append(names, number(total-len(names))+" more")
	}
	return list(names)
}

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
