package rounds

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/button"
	"github.com/rollbot/rollbot/bot/internal/puzzles"
	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/english"
)

// compareAfterRace is how long after a race /compare still means its last round.
const compareAfterRace = 5 * time.Minute

func (f Challenges) compare(ctx context.Context, c *route.Call, args route.Args) error {
	friend, err := args.Mention(route.OptFriend)
	if err != nil {
		return err
	}
	if friend.ID == "" || chat.UserID(friend.ID) == c.User.ID {
		return route.Refuse("I need a friend to compare you with.", "Name one: "+c.Spell("compare")+" @friend.")
	}
	round, err := f.roundToCompare(ctx, c, args.Text(route.OptPuzzle))
	if errors.Is(err, store.ErrNotFound) {
		return route.Refuse("This channel has had no daily puzzle, challenge or race yet.", "")
	} else if err != nil {
		return err
	}
	return f.compareRoutes(ctx, c, round, friend, false)
}

// roundToCompare returns the round that "#12" names; else one of a race that is on or has
// just ended; else the open daily; else the last daily or challenge; else one of any race.
func (f Challenges) roundToCompare(ctx context.Context, c *route.Call, number string) (store.Round, error) {
	if number != "" {
		return f.Puzzles.RoundNumbered(ctx, c, number)
	}
	round, err := f.raceRoundToCompare(ctx, c, c.Now().Add(-compareAfterRace))
	if errors.Is(err, store.ErrNotFound) {
		round, err = f.Puzzles.OpenDaily(ctx, c)
	}
	if errors.Is(err, store.ErrNotFound) {
		round, err = f.Store.LatestRound(ctx, c.Channel)
	}
	if errors.Is(err, store.ErrNotFound) {
		return f.raceRoundToCompare(ctx, c, time.Time{})
	}
	return round, err
}

// raceRoundToCompare returns the last closed round of a race that was on after a time, or else its first.
func (f Challenges) raceRoundToCompare(ctx context.Context, c *route.Call, since time.Time) (store.Round, error) {
	round, err := f.Store.LastRaceRound(ctx, c.Channel, since)
	if err != nil || !round.Open(c.Now()) {
		return round, err
	}
	latest, err := f.Store.RaceRounds(ctx, round.Leg.Race, 2)
	if len(latest) == 2 {
		round = latest[1]
	}
	return round, err
}

func (f Challenges) compareConfirmed(ctx context.Context, c *route.Call, b button.Compare) error {
	round, err := f.Puzzles.Round(ctx, c, b.Round)
	if err != nil {
		return err
	}
	return f.compareRoutes(ctx, c, round, chat.Mention{ID: b.Friend}, true)
}

// compareRoutes shows two routes. Confirmed means that the asker has accepted the lock on their score.
func (f Challenges) compareRoutes(ctx context.Context, c *route.Call, round store.Round, friend chat.Mention, confirmed bool) error {
	mine, myErr := f.Store.Score(ctx, round, c.Player)
	theirs, theirErr := f.Store.Score(ctx, round, c.PersonOf(friend).Player)
	p, err := puzzles.OfRound(round)
	if err := errors.Join(myErr, theirErr, err); err != nil {
		return err
	}
	name, open := view.RoundName(round), round.Open(c.Now())
	atStake := open && round.Author.Player != c.Player
	var best view.Solved
	switch {
	case open && p.InRace():
		return route.Refuse("Routes stay hidden until "+name+" ends.", "")
	case open && c.Surface.AlwaysPublic:
		return route.Refuse("Everybody would see the routes here.", "Use "+c.Spell("compare")+".")
	case atStake && mine.Points == 0:
		return route.Refuse("Solve "+name+" yourself first.", "Until it closes, routes are only for those who have one.")
	case theirs.Points == 0:
		return route.Refuse(fmt.Sprintf("%s has not solved %s.", view.Someone(route.TidyName(friend.Name)), name), "")
	case atStake && !mine.Locked() && !mine.IsBest(round) && !confirmed:
		lock := button.Replacing(&button.Compare{Round: round.ID, Friend: friend.ID}, c.Surface)
		warning := fmt.Sprintf(" for %s at %s, since you will have seen another route.", name, english.Count(mine.Points, "point"))
		return c.Send(ctx, chat.Private, chat.Message{
			Body:    []chat.Block{view.Lead("This locks your score", warning)},
			Buttons: [][]chat.Button{{button.Primary("Lock it and compare", lock)}},
		})
	case atStake:
		err = f.Store.LockScore(ctx, round, c.Player, c.Now())
	case p.InRace(): // guarded as its result is, since the next round may be on the same board
		if best, err = f.Puzzles.RevealRecap(ctx, round, c.Now()); errors.Is(err, puzzles.ErrOpenAgain) {
			return route.Refuse("No spoilers: the puzzle of "+name+" is open again.", "")
		}
	default:
		best, _, err = f.Puzzles.Reveal(ctx, c, p)
	}
	myMoves, myErr := solver.DecodeRoute(p.Position, mine.Moves)
	theirMoves, theirErr := solver.DecodeRoute(p.Position, theirs.Moves)
	if err := errors.Join(err, myErr, theirErr); err != nil {
		return err
	}
	first := view.NamedRoute{Name: "You", Moves: myMoves}
	if mine.Points == 0 {
		first = view.NamedRoute{Name: "Best route", Moves: best.Best.Moves}
	}
	v := view.Comparison(p.Puzzle, round, first, view.NamedRoute{Name: theirs.Name, Moves: theirMoves})
	if atStake {
		v.Below = []chat.Block{view.Say("Your score is now locked at %s.", english.Count(mine.Points, "point"))}
	}
	return f.Puzzles.Show(ctx, c, c.Audience(), v)
}
