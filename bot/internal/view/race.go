package view

import (
	"fmt"
	"time"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/button"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/english"
)

// maxRacersListed keeps the standings on a phone's screen.
const maxRacersListed = 10

// RaceBoard is the post of a race's round. Its first line never changes, and is
// no other post's, so that it can be found in the channel's history.
func RaceBoard(round store.Round, p Puzzle, leader store.Score, now time.Time) View {
	leg := round.Leg
	var state chat.Line
	switch {
	case leader.Points == 0 && !round.Open(now):
		state = Say("Nobody solved it.")
	case leader.Points == 0:
		closes := round.ClosesAt
		if round.PostedAt.IsZero() { // its time starts when this arrives
			closes = now.Add(store.RaceRoundLife)
		}
		state = append(SayWhen("Open until", closes, round.Zone),
			Say(" The first solution leaves everybody %.0f seconds to beat it.", store.RaceClock.Seconds())...)
	case round.Open(now): // "at most" stays true until the next edit
		state = Lead("⏱️ "+Someone(leader.Name)+" leads with "+Amount(p.Position, leader.Cost), ". At most "+timeLeft(round, now))
	default:
		state = Say("%s won with %s.", Someone(leader.Name), Amount(p.Position, leader.Cost))
	}
	title := Lead(fmt.Sprintf("Race %d", leg.RaceNumber), fmt.Sprintf(" · round %d of %d · %s", leg.Number, leg.Of, round.Level))
	v := View{Above: []chat.Block{title, Say("%s", p.Position.Words().Rule), state}, Scene: p.scene(nil)}
	v.AddButtons(button.Primary("Play", &button.Play{Round: round.ID}), button.New("Answer", &button.Answer{Round: round.ID}), HowToPlayButton(p.ID))
	return v
}

func timeLeft(round store.Round, now time.Time) string {
	return english.Count(int(round.ClosesAt.Sub(now).Round(time.Second).Seconds()), "second") + " left."
}

// RaceScore tells a player where a solve has left them. Round and leader are as they stand after it.
func RaceScore(round store.Round, p solver.Puzzle, scored store.Scored, leader store.Score, now time.Time) []chat.Block {
	left := timeLeft(round, now)
	mine := leader.Player == scored.Score.Player
	var line chat.Line
	switch {
	case scored.Ruling == store.ScoreStruck:
		return Score(round, scored, 0)
	case scored.Ruling == store.RoundClosed:
		line = Say("That round is over, so this is not scored.")
	case !round.Open(now) && mine && leader.IsBest(round):
		line = Lead("You win the round", ": nothing is shorter.")
	case !round.Open(now):
		line = Say("%s has won the round.", Someone(leader.Name))
	case mine:
		line = Lead("You lead with "+Amount(p, leader.Cost), ". "+left)
	case leader.Cost == scored.Score.Cost:
		line = Say("%s had %s first. %s", Someone(leader.Name), Amount(p, leader.Cost), left)
	default:
		line = Say("%s leads with %s. %s", Someone(leader.Name), Amount(p, leader.Cost), left)
	}
	return []chat.Block{line}
}

// RaceResult shows the route that won a round, if there is one, and the best if that is shorter.
func RaceResult(round store.Round, s Solved, winner NamedRoute) View {
	name, best := RoundName(round), labelled("Best route, "+Amount(s.Position, s.Best.Cost), solver.Spell(s.Position, s.Best.Moves))
	if len(winner.Moves) == 0 {
		return View{Above: []chat.Block{Lead("Nobody solved "+name, ""), best}, Scene: s.scene(s.Best.Moves)}
	}
	_, cost := solver.Apply(s.Position, winner.Moves...)
	title, route := Lead(Someone(winner.Name)+" wins "+name, ""), solver.Spell(s.Position, winner.Moves)
	v := View{Scene: s.scene(winner.Moves)}
	if cost == s.Best.Cost {
		v.Above = []chat.Block{title, labelled(Amount(s.Position, cost)+", the best possible", route)}
		return v
	}
	v.Above = []chat.Block{title, labelled(Amount(s.Position, cost), route), best}
	v.Scene.Rival, v.Scene.Names = s.Best.Moves, [2]string{Someone(winner.Name), bestRouteName}
	return v
}

var raceEndings = map[store.Ending]string{
	store.RaceFinished: ".",
	store.RaceIdle:     ": nobody solved two rounds in a row.",
	store.RaceStopped:  ": it was stopped.",
	store.RaceFailed:   ": I could not post its next board.",
}

// RaceStandings ends a race.
func RaceStandings(race store.Race, racers []store.Racer) chat.Message {
	body := []chat.Block{Lead(fmt.Sprintf("Race %d is over", race.Number), raceEndings[race.Ending])}
	rank := 0
	for i, r := range racers[:min(len(racers), maxRacersListed)] {
		if i == 0 || r.Won != racers[i-1].Won || r.Solved != racers[i-1].Solved {
			rank = i + 1
		}
		place := fmt.Sprintf("%d.", rank)
		if rank == 1 {
			place = "🏆"
		}
		body = append(body, Say("%s %s: %d won, %d solved", place, Someone(r.Name), r.Won, r.Solved))
	}
	if more := len(racers) - maxRacersListed; more > 0 {
		body = append(body, Say("And %d more.", more))
	}
	return chat.Message{Body: body, Buttons: [][]chat.Button{{button.Primary("Rematch", &button.Rematch{Race: race.ID})}}}
}
