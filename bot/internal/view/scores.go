package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/button"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/english"
)

const (
	// namesPerLine bounds a list of players, in bytes; the rest are counted.
	namesPerLine = 400
	// fewSolvers is the most that a recap names again.
	fewSolvers = 5
	cleanMark  = "💎"
)

// milestones are the streaks that a recap marks.
var milestones = []int{100, 30, 7}

func stars(score store.Score) string {
	if score.Clean {
		return strings.Repeat("⭐", score.Points) + cleanMark
	}
	return strings.Repeat("⭐", score.Points)
}

// Score tells a player what a solve earned. A challenge has no Share button, so it gets a line to copy.
func Score(round store.Round, scored store.Scored, streak int) []chat.Block {
	score := scored.Score
	points := english.Count(score.Points, "point")
	ending := "."
	if round.Kind == store.DailyRound {
		if ending = " on " + RoundName(round) + "."; streak > 1 {
			ending += fmt.Sprintf(" That is %d in a row.", streak)
		}
	}
	var earned chat.Line
	switch scored.Ruling {
	case store.RoundClosed:
		return []chat.Block{Say("%s has closed, so this is not scored.", english.Capitalise(RoundName(round)))}
	case store.RoundPaused:
		return []chat.Block{Say("%s is paused, so this is not scored. Send it again if it resumes.", english.Capitalise(RoundName(round)))}
	case store.OwnChallenge:
		return []chat.Block{Say("It is your own challenge, so this is not scored.")}
	case store.ScoreLocked:
		return []chat.Block{Say("Your score stays at %s: it was locked when you saw a friend's route.", points)}
	case store.Forfeited:
		return []chat.Block{Say("This is not scored: your data was deleted after you had set this puzzle, had help with it or had a score removed.")}
	case store.ScoreStruck:
		return []chat.Block{Say("This is not scored: a manager removed your score on this puzzle.")}
	case store.NoBetter:
		earned = Lead("Your best stays at "+points, ending)
	case store.Counted:
		if earned = Lead("You have "+points, ending); score.Clean {
			earned = append(earned, chat.Span{Text: " A clean solve " + cleanMark})
		}
	}
	if score.Cost > round.Puzzle.Cost {
		earned = append(earned, chat.Span{Text: " Try again: your best counts."})
	}
	if round.Kind == store.DailyRound {
		return []chat.Block{earned}
	}
	return []chat.Block{earned, labelled("To share", shareLine(round, score, streak))}
}

// shareLine says how well somebody did, and nothing of how.
func shareLine(round store.Round, score store.Score, streak int) string {
	result := "at par"
	if over := score.Cost - round.Puzzle.Cost; over > 0 {
		result = fmt.Sprintf("%d over par", over)
	}
	title := "Rollbot"
	if round.Kind == store.ChallengeRound {
		title += " challenge"
	}
	line := fmt.Sprintf("%s #%d %s %s", title, round.Number, stars(score), result)
	if score.Hints() > 0 {
		line += ", " + english.Count(score.Hints(), "hint")
	}
	if streak > 1 {
		line += fmt.Sprintf(", %d in a row", streak)
	}
	return line
}

// Solvers says who has solved a round, and nothing of how.
func Solvers(round store.Round, solvers []store.Score) chat.Message {
	body := []chat.Block{Lead("Solvers of "+RoundName(round), "")}
	for _, tier := range []store.Score{{Points: 3, Clean: true}, {Points: 3}, {Points: 2}, {Points: 1}} {
		if names := namesOf(solvers, func(s store.Score) bool { return s.Points == tier.Points && s.Clean == tier.Clean }); names != "" {
			body = append(body, Say("%s %s", stars(tier), names))
		}
	}
	if len(solvers) == 0 { // Their scores were deleted or struck.
		body = append(body, Say("Nobody yet."))
	}
	return chat.Message{Body: body}
}

// Outcome is how a round went.
type Outcome struct {
	Played  int
	Solvers []store.Score
	// Streaks holds those of a daily's solvers.
	Streaks       map[store.Player]int
	ChannelStreak int
}

// Recap gives a round's best route and its outcome.
func Recap(round store.Round, s Solved, o Outcome) View {
	title := "Recap of " + RoundName(round)
	if round.Kind == store.ChallengeRound {
		title = "Results of " + RoundName(round)
	}
	v := View{
		Above: []chat.Block{Lead(title, ""), labelled("Best route, "+Amount(s.Position, s.Best.Cost), solver.Spell(s.Position, s.Best.Moves))},
		Scene: s.scene(s.Best.Moves),
	}
	v.Above = append(v.Above, o.turnout())
	if len(o.Solvers) <= fewSolvers {
		if names := namesOf(o.Solvers, func(score store.Score) bool { return score.MadePar(s.Best.Cost) }); names != "" {
			v.Above = append(v.Above, Say("Made par: %s.", names))
		}
	}
	for _, milestone := range milestones {
		if names := namesOf(o.Solvers, func(score store.Score) bool { return o.Streaks[score.Player] == milestone }); names != "" {
			v.Above = append(v.Above, Say("🔥 %d in a row: %s.", milestone, names))
		}
	}
	if o.ChannelStreak > 0 {
		v.Above = append(v.Above, Say("Channel streak: %s.", english.Count(o.ChannelStreak, "puzzle")))
	}
	v.AddButtons(
		button.New("Step", &button.Step{Puzzle: s.ID}),
		button.New("Replay", &button.Replay{Puzzle: s.ID}),
		button.New("Explain", &button.Explain{Puzzle: s.ID}),
	)
	return v
}

func (o Outcome) turnout() chat.Line {
	switch {
	case o.Played == 0:
		return Say("Nobody solved it.")
	case len(o.Solvers) == 0:
		return Say("%d played. Nobody solved it.", o.Played)
	}
	clean := 0
	for _, score := range o.Solvers {
		if score.Clean {
			clean++
		}
	}
	return Say("%d played, %d solved, %d clean %s", o.Played, len(o.Solvers), clean, cleanMark)
}

// namesOf lists some of a round's solvers, and counts those that do not fit.
func namesOf(solvers []store.Score, wanted func(store.Score) bool) string {
	solvers = slices.DeleteFunc(slices.Clone(solvers), func(s store.Score) bool { return !wanted(s) })
	var names []string
	length := 0
	for i, solver := range solvers {
		if length += len(solver.Name) + len(", "); length > namesPerLine {
			names = append(names, fmt.Sprintf("%d more", len(solvers)-i))
			break
		}
		names = append(names, Someone(solver.Name))
	}
	return english.List(names, "and")
}
