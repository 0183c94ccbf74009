package store

import (
	"cmp"
	"context"
	"time"
)

// retention is how long unscored puzzles, games and a removed server's data are kept.
const retention = 30 * 24 * time.Hour

// forever is the expiry of a puzzle that scores depend on.
var forever = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)

// PuzzleID names a puzzle within its channel.
type PuzzleID string

// Puzzle is a solved puzzle, as text.
type Puzzle struct {
	ID       PuzzleID // set by the store
	Game     string
	Board    string
	Rules    string
	Notation string
	Genre    string // empty unless it was generated; for practice, its level follows
	Cost     int
	// Moves is a best route. Only package puzzles reads it, to guard against spoilers.
	Moves string
}

const puzzleColumns = `p.id, p.game, p.board, p.rules, p.notation, p.cost, p.moves, p.genre`

func puzzleFields(p *Puzzle) []any {
	return []any{&p.ID, &p.Game, &p.Board, &p.Rules, &p.Notation, &p.Cost, &p.Moves, &p.Genre}
}

func (p Puzzle) idIn(channel Channel) PuzzleID {
	return cmp.Or(p.ID, PuzzleID(derivedID(string(channel), p.Game, p.Board, p.Rules, p.Notation)))
}

func (q *session) savePuzzle(channel Channel, p Puzzle, expires time.Time) PuzzleID {
	q.lockChannel(channel)
	return q.putPuzzle(channel, p, expires)
}

// putPuzzle stores a puzzle in a locked channel, or extends the life of the same
// one. The first route stays, so that buttons already posted keep walking it.
func (q *session) putPuzzle(channel Channel, p Puzzle, expires time.Time) PuzzleID {
	id := p.idIn(channel)
	q.exec(`INSERT INTO puzzles (id, channel, board, rules, notation, cost, moves, expires_at, game, genre)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
		ON CONFLICT (id) DO UPDATE SET expires_at = excluded.expires_at WHERE puzzles.expires_at < excluded.expires_at`,
		id, channel, p.Board, p.Rules, p.Notation, p.Cost, p.Moves, expires, p.Game, p.Genre)
	return id
}

// makeNewest locks the channel too.
func (q *session) makeNewest(channel Channel, id PuzzleID) {
	q.exec(`INSERT INTO channels (id, server, newest_puzzle) VALUES ($1, $2, $3) ON CONFLICT (id) DO UPDATE SET newest_puzzle = $3`,
		channel, channel.Server(), id)
}

// SaveOptions says how a puzzle that is saved was shown.
type SaveOptions struct {
	// Public makes it the channel's newest puzzle.
	Public bool
	// Runner, if set, starts to roll its route on a real board; see [BoardRun].
	Runner Player
}

// SavePuzzle keeps a puzzle for the buttons of a reply.
func (s *Store) SavePuzzle(ctx context.Context, channel Channel, p Puzzle, how SaveOptions, now time.Time) (id PuzzleID, err error) {
	err = s.write(ctx, func(q *session) error {
		if how.Public {
			q.makeNewest(channel, p.idIn(channel))
		} else {
			q.lockChannel(channel)
		}
		id = q.putPuzzle(channel, p, now.Add(retention))
		if how.Runner != "" {
			q.saveRun(channel, how.Runner, id, 0, now)
		}
		return nil
	})
	return id, err
}

// Puzzle returns one of a channel's puzzles, unless it has expired.
func (s *Store) Puzzle(ctx context.Context, channel Channel, id PuzzleID, now time.Time) (Puzzle, error) {
	return readOne(ctx, s, puzzleFields, `SELECT `+puzzleColumns+` FROM puzzles p
		WHERE p.id = $1 AND p.channel = $2 AND p.expires_at > $3`, id, channel, now)
}

// NewestPuzzle returns the last puzzle that a whole channel was shown.
func (s *Store) NewestPuzzle(ctx context.Context, channel Channel, now time.Time) (Puzzle, error) {
	return readOne(ctx, s, puzzleFields, `SELECT `+puzzleColumns+` FROM channels c
		JOIN puzzles p ON p.id = c.newest_puzzle WHERE c.id = $1 AND p.expires_at > $2`, channel, now)
}
