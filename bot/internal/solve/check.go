package solve

import (
	"context"
	"errors"
	"strings"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/button"
	"github.com/rollbot/rollbot/bot/internal/puzzles"
	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
	"github.com/rollbot/rollbot/parse"
	"github.com/rollbot/rollbot/solver/english"
)

// subject is the puzzle that an answer is for, and how that is known.
type subject struct {
	puzzles.Subject
	source source
}

type source uint8

const (
	implied source = iota // the asker did not say
	named                 // by its number, or by a button under it
	pasted                // with the answer
)

// storedSubject returns the round that "#12" names or, for "", the puzzle that is implied.
func (f Feature) storedSubject(ctx context.Context, c *route.Call, number string) (subject, error) {
	sub, err := f.Puzzles.Subject(ctx, c, number)
	if number == "" {
		return subject{sub, implied}, err
	}
	return subject{sub, named}, err
}

// check answers /check.
func (f Feature) check(ctx context.Context, c *route.Call, args route.Args) error {
	answer := args.Text(route.OptAnswer)
	sub, err := f.findSubject(ctx, c, args)
	if errors.Is(err, parse.ErrNoPuzzle) && len(args.Files) == 0 && typedOnSeveralLines(c) {
		// What followed the line break was more of the answer.
		whole := answer + "\n" + args.Text(route.OptPuzzle)
		if sub, ok := f.subjectAnsweredBy(ctx, c, whole); ok {
			return f.giveVerdict(ctx, c, sub, whole, ownAnswer)
		}
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return c.AskForPuzzle(ctx, args)
	case err != nil:
		return err
	case answer != "":
		return f.giveVerdict(ctx, c, sub, answer, ownAnswer)
	case !c.MayOpenForm() || sub.ID == "":
		return route.Refuse("I need an answer to check.", "Give moves or a number first, such as "+c.Spell("check")+" answer:LDLDRDR.")
	case sub.Round() != nil:
		return f.answerRound(ctx, c, button.Answer{Round: sub.Round().ID})
	}
	return f.checkStored(ctx, c, button.Check{Puzzle: sub.ID})
}

func typedOnSeveralLines(c *route.Call) bool {
	typed, ok := c.Action.(chat.Typed)
	return ok && strings.Contains(typed.Line, "\n")
}

// subjectAnsweredBy returns the default subject, if some text is an answer to it.
func (f Feature) subjectAnsweredBy(ctx context.Context, c *route.Call, answer string) (subject, bool) {
	sub, err := f.storedSubject(ctx, c, "")
	if err == nil {
		_, _, err = parse.Answer(answer, sub.Position)
	}
	return sub, err == nil
}

// findSubject returns the puzzle that a command gives, names or leaves to be
// understood. It fails with [store.ErrNotFound] if the channel has none.
func (f Feature) findSubject(ctx context.Context, c *route.Call, args route.Args) (subject, error) {
	if text := args.Text(route.OptPuzzle); !args.HasPuzzle() || route.NamesRound(text) {
		return f.storedSubject(ctx, c, text)
	}
	r, err := f.Puzzles.Read(ctx, c, args)
	if err != nil {
		return subject{}, err
	}
	return f.pastedSubject(ctx, c, r, "the puzzle you gave")
}

// pastedSubject returns a puzzle that came with an answer. A paste of this
// channel's open round is that round.
func (f Feature) pastedSubject(ctx context.Context, c *route.Call, r puzzles.Reading, which string) (subject, error) {
	open, err := f.Puzzles.OpenCopies(ctx, c, r.Position)
	spec := r.Position.Spec()
	for _, round := range open {
		playedHere := round.Channel == c.Channel && !c.Surface.IsGuest()
		if playedHere && round.Puzzle.Game == string(spec.Game.ID) && round.Puzzle.Board == spec.Board.Text() {
			sub, err := puzzles.RoundSubject(round)
			if err == nil && !r.Allows(sub.Position.Spec().Rules) {
				err = route.Refuse("That is "+sub.Which+", which has other rules.", "Leave the options out.")
			}
			return subject{sub, named}, err
		}
	}
	return subject{puzzles.Subject{Puzzle: r.Puzzle, Which: which}, pasted}, err
}

// checkStored answers Check an answer, and its form.
func (f Feature) checkStored(ctx context.Context, c *route.Call, b button.Check) error {
	answer, submitted, err := c.AskForAnswer(ctx, &b, "Check an answer")
	if !submitted {
		return err
	}
	p, err := f.Puzzles.Load(ctx, c, b.Puzzle)
	if err != nil {
		return err
	}
	return f.giveVerdict(ctx, c, subject{puzzles.Subject{Puzzle: p, Which: "the puzzle on that message"}, named}, answer, ownAnswer)
}

// answerRound answers a round's Answer button, and its form.
func (f Feature) answerRound(ctx context.Context, c *route.Call, b button.Answer) error {
	answer, submitted, err := c.AskForAnswer(ctx, &b, "Your answer")
	if !submitted {
		return err
	}
	round, err := f.Puzzles.Round(ctx, c, b.Round)
	if err != nil {
		return err
	}
	sub, err := puzzles.RoundSubject(round)
	if err != nil {
		return err
	}
	return f.giveVerdict(ctx, c, subject{sub, named}, answer, ownAnswer)
}

// checkMessage answers Check this answer.
func (f Feature) checkMessage(ctx context.Context, c *route.Call, message chat.Picked) error {
	answer := message.Text
	var sub subject
	r, err := f.Puzzles.Read(ctx, c, c.Args("check", route.Values{route.OptPuzzle: message.Text}, message.Files))
	if err == nil {
		if !r.Picture {
			answer = r.Rest
		}
		sub, err = f.pastedSubject(ctx, c, r, "the puzzle in that message")
	} else if unread, ok := errors.AsType[*parse.Error](err); ok && len(unread.Choices) == 0 {
		// Moves can look like a broken puzzle, so they are tried as an answer.
		var isAnswer bool
		if sub, isAnswer = f.subjectAnsweredBy(ctx, c, answer); isAnswer {
			err = nil
		} else if errors.Is(err, parse.ErrNoPuzzle) {
			sub, err = f.storedSubject(ctx, c, "")
		}
	}
	if errors.Is(err, store.ErrNotFound) {
		return c.AskForPuzzle(ctx, c.Args("check", route.Values{route.OptAnswer: english.OneLine(answer)}, nil))
	} else if err != nil {
		return err
	}
	return f.giveVerdict(ctx, c, sub, answer, view.Someone(route.TidyName(message.Author.Name)))
}
