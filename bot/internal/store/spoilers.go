package store

import (
	"context"
	"strings"
	"time"
)

// An OpenKey names an open round with its puzzle, so that what is made from the
// puzzle may be cached. The id alone would not do: a daily that was taken back
// can open again under its id with another puzzle.
type OpenKey string

// Round returns the id of the round.
func (k OpenKey) Round() RoundID {
	id, _, _ := strings.Cut(string(k), ":")
	return RoundID(id)
}

// Search says where to look for the open rounds that a board may be a copy of.
type Search struct {
	// Channel is where it is asked, and its whole server is searched.
	Channel Channel
	// Visitor, if set, adds every server in which they have used the bot, or had when they deleted their data.
	Visitor Player
	// Fingerprint and Layout are the board's.
	Fingerprint, Layout Fingerprint
}

// Suspects is the open rounds that a board is to be compared with.
type Suspects struct {
	// Near is those of the servers that were searched.
	Near []OpenKey
	// Far is the dailies and race rounds, anywhere, with the board's fingerprint or layout,
	// and such challenges as another server has in the same channel, which Slack can share.
	Far []OpenKey
}

// openKey is a round's [OpenKey]. An index holds this very expression.
const openKey = `id || ':' || substr(fingerprint, 1, 16)`

// selectOpenKeys has the keys of the rounds that are open at $2, as one text with spaces between.
const selectOpenKeys = `SELECT coalesce(string_agg(` + openKey + `, ' '), '') FROM rounds WHERE closes_at > $2 AND `

// selectVisitedRounds lists the rounds that are open at $2 in the servers of player $1.
const selectVisitedRounds = `SELECT o.id FROM visits v JOIN rounds o ON o.server = v.server WHERE v.player = $1 AND o.closes_at > $2`

// visitorMark stands in forfeits for a deleted visit. It bars no score.
func visitorMark(player Player) string { return derivedID("visitor", string(player)) }

// Suspects is never cached, so a round that any replica opens is guarded at once.
func (s *Store) Suspects(ctx context.Context, search Search, now time.Time) (Suspects, error) {
	keys, err := readOne(ctx, s, func(k *struct{ near, far string }) []any { return []any{&k.near, &k.far} },
		`SELECT (`+selectOpenKeys+`server = $1), (`+selectOpenKeys+`(fingerprint = $3 OR layout = $4) AND (kind <> 'challenge' OR channel LIKE $5))`,
		search.Channel.Server(), now, search.Fingerprint, search.Layout, search.Channel.inAnyServer())
	var visited string
	if err == nil && search.Visitor != "" {
		visited, err = readOne(ctx, s, column[string], selectOpenKeys+`id IN (`+selectVisitedRounds+` UNION SELECT round FROM forfeits WHERE mark = $3)`,
			search.Visitor, now, visitorMark(search.Visitor))
	}
	return Suspects{append(splitKeys(keys.near), splitKeys(visited)...), splitKeys(keys.far)}, err
}

func splitKeys(text string) []OpenKey {
	keys := make([]OpenKey, 0, strings.Count(text, " ")+1)
	for key := range strings.SplitSeq(text, " ") {
		if key != "" {
			keys = append(keys, OpenKey(key))
		}
	}
	return keys
}

// OpenRound returns a suspect, whatever its channel, unless it has been taken back.
func (s *Store) OpenRound(ctx context.Context, key OpenKey) (Round, error) {
	return readOne(ctx, s, roundFields, selectRound+`WHERE r.id = (SELECT id FROM rounds WHERE id = $1 AND `+openKey+` = $2)`, key.Round(), key)
}

// OpenWithoutLayout returns the open rounds that schema 1 left.
func (s *Store) OpenWithoutLayout(ctx context.Context, now time.Time) ([]Round, error) {
	return readAll(ctx, s, roundFields, selectRound+`WHERE r.layout = '' AND r.closes_at > $1`, now)
}

// SetLayout stores a round's layout.
func (s *Store) SetLayout(ctx context.Context, round RoundID, layout Fingerprint) error {
	return change(ctx, s, nil, `UPDATE rounds SET layout = $2 WHERE id = $1`, round, layout)
}
