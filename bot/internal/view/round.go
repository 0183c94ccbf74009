package view

import (
	"fmt"
	"time"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/button"
	"github.com/rollbot/rollbot/bot/internal/calendar"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/english"
)

const dateLayout = "Mon 2 Jan"

// RoundName gives "daily puzzle #12", "challenge #13", or "round 2 of race 3".
func RoundName(round store.Round) string {
	if round.Kind == store.RaceRound {
		return fmt.Sprintf("round %d of race %d", round.Leg.Number, round.Leg.RaceNumber)
	}
	if round.Kind == store.DailyRound {
		return fmt.Sprintf("daily puzzle #%d", round.Number)
	}
	return fmt.Sprintf("challenge #%d", round.Number)
}

// ClosesAt is when a round is expected to close: for a daily, at the next post.
func ClosesAt(round store.Round) time.Time {
	if round.Kind == store.DailyRound && round.NextPost.Before(round.ClosesAt) {
		return round.NextPost
	}
	return round.ClosesAt
}

// moment gives a time in a stored zone.
func moment(t time.Time, zone string) chat.Span { return chat.Moment(t.In(calendar.ZoneOrUTC(zone))) }

// SayWhen returns a sentence that ends in a moment: in the reader's own zone, or else in the stored one.
func SayWhen(start string, t time.Time, zone string) chat.Line {
	return chat.Line{{Text: start + " "}, moment(t, zone), {Text: "."}}
}

// Round is a round's post. Its first line never changes, so that it can be
// found in the channel's history.
func Round(round store.Round, s Solved, now time.Time) View {
	title := Lead(english.Capitalise(RoundName(round)), fmt.Sprintf(" · %s · %s · counts %ss", round.Date.Format(dateLayout), round.Level, s.Position.Words().CostUnit))
	v := View{Above: []chat.Block{title}, Scene: s.scene(nil)}
	if round.Kind == store.ChallengeRound {
		from := "Set by " + Someone(round.Author.Name)
		if round.Invited.Player != "" {
			from += " for " + Someone(round.Invited.Name) + ", and anybody may try"
		}
		v.Above = []chat.Block{Lead(english.Capitalise(RoundName(round)), ""), Say("%s.", from)}
	}
	par := "Par: " + Amount(s.Position, s.Best.Cost)
	state := append(Lead(par, " · open until "), moment(ClosesAt(round), round.Zone))
	if !round.Open(now) {
		state = Lead(par, " · closed, but you can still play it unscored")
	} else if round.Paused {
		state = Lead(par, " · paused")
	}
	if introducer, ok := s.Position.(solver.Introducer); ok && round.FirstOfGenre {
		v.Above = append(v.Above, Lead("New here: "+round.Puzzle.Genre, ". "+introducer.Introduce()))
	}
	v.Above = append(v.Above, Say("%s", s.Position.Words().Rule), state)
	v.AddButtons(
		button.Primary("Play", &button.Play{Round: round.ID}),
		button.New("Answer", &button.Answer{Round: round.ID}),
		button.New("Hint", &button.RoundHint{Round: round.ID}),
		HowToPlayButton(round.Puzzle.ID),
	)
	return v
}

// Reminder tells a player, in a direct message, of a daily that they have not solved.
func Reminder(round store.Round, streak int) chat.Message {
	body := []chat.Block{
		Lead(english.Capitalise(RoundName(round))+" is waiting for you", "."),
		SayWhen("It is open until", ClosesAt(round), round.Zone),
	}
	if streak > 1 {
		body = append(body, Say("You have solved %d in a row.", streak))
	}
	return chat.Message{Body: body, Buttons: [][]chat.Button{{button.New("Stop reminders", &button.StopReminder{Round: round.ID})}}}
}

// NamedRoute is somebody's route.
type NamedRoute struct {
	Name  string
	Moves []solver.Move
}

// Comparison draws two routes that solve a round, and says where they part.
func Comparison(p Puzzle, round store.Round, first, second NamedRoute) View {
	v := View{Scene: p.scene(first.Moves)}
	v.Scene.Rival, v.Scene.Names = second.Moves, [2]string{Someone(first.Name), Someone(second.Name)}
	// Both routes end when they solve it, so neither is the start of the other.
	v.Above = []chat.Block{Lead("The routes are the same", " in "+RoundName(round)+".")}
	for i := range min(len(first.Moves), len(second.Moves)) {
		if first.Moves[i] != second.Moves[i] {
			v.Above = []chat.Block{
				Lead(fmt.Sprintf("The routes part at move %d", i+1), " of "+RoundName(round)+"."),
				Say("%s: %s. %s: %s.", v.Scene.Names[0], p.narrate(first.Moves[i]), v.Scene.Names[1], p.narrate(second.Moves[i])),
			}
			break
		}
	}
	for _, route := range []NamedRoute{first, second} {
		_, cost := solver.Apply(p.Position, route.Moves...)
		v.Above = append(v.Above, labelled(Someone(route.Name)+", "+Amount(p.Position, cost), solver.Spell(p.Position, route.Moves)))
	}
	return v
}

// NoDaily says that a channel has no daily, and how to start one.
func NoDaily(on chat.Surface) (cause, advice string) {
	return "This channel has no daily puzzle.", "Start one with " + on.Spell("daily setup") + "."
}

// NeedsMembership ends a sentence such as "That needs" for a guest, with the invite link.
func NeedsMembership(start string, on chat.Surface) string {
	return start + " a server that I am in. Invite me to one: " + on.Invite
}
