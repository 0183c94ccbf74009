package render

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rollbot/rollbot/solver"
)

// maxAlt is within the limits of both Discord and Slack.
const maxAlt = 1000

// Alt describes the scene's picture in one paragraph of at most 1,000
// characters. Lists that would not fit end by saying how much they leave out.
func Alt(s Scene) string {
	for limit := 32; ; limit /= 2 {
		// With one item in each list, no scene comes near the limit.
		if alt := s.summary(limit); utf8.RuneCountInString(alt) <= maxAlt || limit == 1 {
			return alt
		}
	}
}

func (s Scene) summary(limit int) string {
	sentences := slices.Concat([]string{s.tellSize()}, s.tellPieces(limit))
	if s.isChess() {
		sentences = append(sentences, s.tellObstacles(limit)...)
	}
	for i, route := range s.routes() {
		switch {
		case s.compares():
			sentences = append(sentences, s.routeTitle(i)+", "+[]string{"solid", "dashed"}[i]+", has "+s.sumUp(route, limit)+".")
		case len(route) > 0 && s.Skipped > 0:
			sentences = append(sentences, "After move "+number(s.Skipped)+", it shows "+s.sumUp(route, limit)+".")
		case len(route) > 0:
			sentences = append(sentences, "The route has "+s.sumUp(route, limit)+".")
		}
	}
	return strings.Join(append(sentences, s.tellMarks(limit)...), " ")
}

// sumUp is "2 moves: left and down, ending at [1,3]".
func (s Scene) sumUp(route []solver.Move, limit int) string {
	if len(route) == 0 {
		return "no moves"
	}
	helpers := s.Board.HasHelpers()
	moves := listSome(route, len(route), limit, func(m solver.Move) string {
		switch {
		case m.Captures != solver.NoPiece:
			return m.Piece.String() + " takes " + m.To.Square()
		case s.isChess():
			return m.Piece.String() + " to " + m.To.Square()
		case helpers:
			return m.Piece.String() + " " + m.Dir.String()
		}
		return m.Dir.String()
	})
	told := count(len(route), "move") + ": " + moves
	switch last := route[len(route)-1]; {
	case s.arrives(last):
		return told + ", ending on the goal"
	case s.isChess():
		return told
	default:
		return told + ", ending at " + last.To.String()
	}
}
