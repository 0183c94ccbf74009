package bot

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/parse"
	"github.com/rollbot/rollbot/solver"
)

const (
	// smallText is the most bytes that are parsed in the quick lane.
	smallText = 64 << 10
	// bytesPerTextByte covers a file's decoded text, and the grid made from it.
	bytesPerTextByte = 4
)

// reading is a puzzle as somebody gave it.
type reading struct {
	parse.Reading
	picture bool
}

func (r reading) withBest(best solver.Solution) solved {
	return solved{puzzle: r.Puzzle, best: best, numeric: r.Numeric, guesses: r.Guesses}
}

// readInput reads a file's bytes, after the text that came with it, if any.
func readInput(data []byte, args arguments, o parse.Options) (reading, error) {
	if parse.IsPicture(data) {
		read, err := readPlaced(args, o, func(o parse.Options) (parse.Reading, error) { return parse.Picture(data, o) })
		return reading{read, true}, err
	}
	text, err := parse.Decode(data)
	if err != nil {
		return reading{}, err
	}
	values, text, err := cutOptionLine(text)
	if err != nil {
		return reading{}, err
	}
	if said := args.text(optPuzzle); said != "" {
		text = said + "\n\n" + text // it may give the start and the goal
	}
	return readText(text, args.with(values), o)
}

var lateOption = regexp.MustCompile(`(?i)\b(by:\s?(rolls|distance)|walls:\S|at:\d|(hole|all|safe):true)`)

// readText reads pasted text, and obeys a line of options above or after it.
func readText(text string, args arguments, o parse.Options) (reading, error) {
	values, text, err := cutOptionLine(text)
	if err != nil {
		return reading{}, err
	}
	readWith := func(values optionValues) (parse.Reading, error) {
		args = args.with(values)
		return readPlaced(args, o, func(o parse.Options) (parse.Reading, error) { return parse.Puzzle(text, o) })
	}
	read, err := readWith(values)
	if err != nil {
		return reading{}, err
	}
	for line := range strings.Lines(read.Rest) {
		values, _, err := cutOptionLine(line + "\n")
		if len(values) > 0 {
			read, err = readWith(values)
		} else if late := lateOption.FindString(line); late != "" && err == nil {
			err = refuse(fmt.Sprintf("%s is among the puzzle's text.", quote(late)), "Put options first, on a line of their own.")
		}
		if err != nil {
			return reading{}, err
		}
	}
	return reading{Reading: read}, nil
}

// readPlaced reads a puzzle with the arguments' options, and puts its ball at: somewhere.
func readPlaced(args arguments, o parse.Options, read func(parse.Options) (parse.Reading, error)) (parse.Reading, error) {
	at, atErr := args.cell(optAt)
	o, err := args.fill(o)
	if err := errors.Join(atErr, err); err != nil {
		return parse.Reading{}, err
	}
	reading, err := read(o)
	switch {
	case at == nil:
	case hasFault(err, solver.NoBall):
		o.Start = at
		return read(o)
	case err == nil:
		reading.Puzzle, err = solver.WithBall(reading.Puzzle, *at)
	}
	return reading, err
}

func hasFault(err error, fault solver.Fault) bool {
	invalid, ok := errors.AsType[*solver.SetupError](err)
	return ok && invalid.Fault == fault
}

// read reads a command's puzzle: from its text if that holds one, else from its file.
func (x *exchange) read(ctx context.Context, args arguments) (r reading, err error) {
	o := parse.Options{Expect: solver.Maze}
	if args.command == "queen" {
		o.Expect = solver.Queen
	}
	text := args.values[optPuzzle]
	read := func() error {
		r, err = readText(text, args, o)
		return err
	}
	if len(text) <= smallText {
		err = x.lanes.Quick.Do(ctx, read)
	} else {
		err = x.heavy(ctx, func() error { return x.lanes.Reserve(ctx, int64(len(text))*bytesPerTextByte, read) })
	}
	if _, unread := errors.AsType[*parse.Error](err); !unread || len(args.files) == 0 {
		return r, err
	}

	if args.files[0].Size > MaxInput {
		return r, ErrTooLarge
	}
	err = x.heavy(ctx, func() error {
		r, err = x.readFile(ctx, args, o)
		return err
	})
	if len(args.files) > 1 {
		r.Guesses = append(r.Guesses, "only the first file, "+quote(args.files[0].Name)+", was read")
	}
	return r, x.offerDraft(ctx, err, args)
}

func (x *exchange) readFile(ctx context.Context, args arguments, o parse.Options) (r reading, err error) {
	data, err := args.files[0].Fetch(ctx)
	if errors.Is(err, ErrTooLarge) {
		return r, err
	} else if err != nil {
		x.logFailure(err)
		return r, refuse("I could not download "+quote(args.files[0].Name)+".", "Send it again, or paste the puzzle as text.")
	}
	memory := int64(len(data)) * bytesPerTextByte
	if parse.IsPicture(data) {
		if memory, err = parse.PictureMemory(data); err != nil {
			return r, err
		}
	}
	err = x.lanes.Reserve(ctx, memory, func() error {
		if r, err = readInput(data, args, o); r.picture && hasFault(err, solver.NoGoal) {
			if arrived, ok := x.readArrival(ctx, data, args, o); ok {
				r, err = arrived, nil
			}
		}
		return err
	})
	return r, err
}

// offerDraft adds a Correct it button to the error of a picture that was nearly read.
func (x *exchange) offerDraft(ctx context.Context, err error, args arguments) error {
	unread, ok := errors.AsType[*parse.Error](err)
	if !ok || unread.Draft == "" {
		return err
	}
	draft := store.Puzzle{Board: unread.Draft, Rules: rulesText(args.rules()), Cost: -1}
	id, saveErr := x.store.SavePuzzle(ctx, x.channel, draft, store.Showing{}, x.now())
	if saveErr != nil {
		x.logFailure(saveErr)
		return err
	}
	draft.ID = id
	return &InputError{cause: unread.Cause, mend: unread.Mend, buttons: correctButton(draft, args)}
}
