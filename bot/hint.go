package bot

import (
	"context"
	"errors"
	"slices"

	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/solver"
)

// hint answers /hint, for the game last played here or else the open daily.
func (x *exchange) hint(ctx context.Context, _ arguments) error {
	var g game
	saved, err := x.store.LastGame(ctx, x.channel, x.player)
	if err == nil {
		g, err = x.resume(ctx, saved)
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if err != nil || g.position().Solved() {
		round, dailyErr := x.openDaily(ctx)
		switch {
		case dailyErr == nil:
			if g, err = x.startGame(ctx, round.Puzzle, &round); err != nil {
				return err
			}
		case !errors.Is(dailyErr, store.ErrNotFound):
			return dailyErr
		case err != nil:
			return refuse("You are not playing a puzzle here.", "Press Play on one, or start one with "+x.spell("play")+".")
		}
	}
	return x.giveHint(ctx, Private, g, false)
}

func (x *exchange) hintRound(ctx context.Context, c control) error {
	g, err := x.gameOfRound(ctx, c)
	if err != nil {
		return err
	}
	return x.giveHint(ctx, Private, g, false)
}

func (x *exchange) hintGame(ctx context.Context, c control) error {
	g, err := x.gameOf(ctx, c)
	if err != nil {
		return err
	}
	return x.giveHint(ctx, c.audience(), g, c.detail == confirmed)
}

// giveHint shows a game with the next best move from where its player stands.
func (x *exchange) giveHint(ctx context.Context, audience Audience, g game, warned bool) error {
	position := g.position()
	open := g.round != nil && g.round.Open(x.now())
	if open && x.Surface.Overheard {
		return refuse("Everybody would see the hint here.", "Use "+x.spell("hint")+".")
	}
	if position.Solved() {
		return x.showHint(ctx, audience, g, lead("No hint is needed", ": it is solved."))
	}
	costs, first, err := x.priceOfHint(ctx, g, open)
	if err != nil {
		return err
	}
	if costs && first && !warned {
		return x.warnOfHint(ctx, audience, g)
	}

	route, err := x.routeOnward(ctx, g)
	if err != nil {
		return err
	}
	notes := []Block{lead("Hint", ": it cannot be solved from here. Undo.")}
	if len(route) > 0 {
		g.chosen, notes = route[0].From.String(), []Block{lead("Hint", ": "+tell(route[0])+".")}
	}
	if costs {
		score, charged, err := x.store.TakeHint(ctx, *g.round, x.player, positionKey(position))
		if err != nil {
			return err
		}
		note := "You had this hint before, so it is free."
		if charged {
			note = "That is " + count(score.Hints(), "hint") + " on this puzzle, at 1 point each; a solve always earns at least 1."
		}
		notes = append(notes, say("%s", note))
	}
	return x.showHint(ctx, audience, g, notes...)
}

func (x *exchange) showHint(ctx context.Context, audience Audience, g game, hint ...Block) error {
	v := x.gameView(g)
	v.above = append(hint, v.above...)
	return x.show(ctx, audience, v)
}

// priceOfHint reports whether a hint can cost the asker anything, and whether
// it would be their first. It refuses one that would spoil another round.
func (x *exchange) priceOfHint(ctx context.Context, g game, open bool) (costs, first bool, err error) {
	if !open {
		_, err := x.mayReveal(ctx, g.puzzle)
		return false, false, err
	}
	score, err := x.store.Score(ctx, *g.round, x.player)
	settled := score.Locked() || score.Points > 0 && score.Cost == g.best.Cost
	return !settled && g.round.Author.Player != x.player, score.Hints() == 0, err
}

func (x *exchange) warnOfHint(ctx context.Context, audience Audience, g game) error {
	return x.send(ctx, audience, Message{
		Body: []Block{lead("A hint costs a point", ". Each different hint on "+roundName(*g.round)+
			" takes 1 from your score, even if you restart, though a solve always earns at least 1.")},
		Buttons: [][]Button{{
			x.gameControl(g, verbGameHint, confirmed).primary("Take the hint"),
			x.gameControl(g, verbChoose, "").button("Play on without it"),
		}},
	})
}

// routeOnward returns a best route from where a player stands, or none if the
// position is lost.
func (x *exchange) routeOnward(ctx context.Context, g game) ([]solver.Move, error) {
	if made := len(g.moves); made < len(g.best.Moves) && slices.Equal(g.moves, g.best.Moves[:made]) {
		return g.best.Moves[made:], nil
	}
	best, err := x.search(ctx, g.position())
	return best.Moves, err
}
