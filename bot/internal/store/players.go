package store

import (
	"context"
	"time"
)

func (q *session) saveName(server Server, p Person) {
	q.exec(`INSERT INTO names (server, player, name) VALUES ($1, $2, $3)
		ON CONFLICT (player, server) DO UPDATE SET name = excluded.name`, server, p.Player, p.Name)
}

// SaveName stores what somebody is called in a server.
func (s *Store) SaveName(ctx context.Context, server Server, p Person) error {
	return s.write(ctx, func(q *session) error {
		q.saveName(server, p)
		return nil
	})
}

// Display is how a player likes boards shown.
type Display string

// The displays.
const (
	EmojiDisplay   Display = "emoji"
	PictureDisplay Display = "picture"
	TextDisplay    Display = "text"
)

// Visitor is what nearly every request needs to know of its player.
type Visitor struct {
	// Display is emoji until they choose.
	Display Display
	// Known means that their visit to the server is on record.
	Known bool
}

// Visitor returns a player as a server knows them.
func (s *Store) Visitor(ctx context.Context, player Player, server Server) (Visitor, error) {
	return readOne(ctx, s, func(v *Visitor) []any { return []any{&v.Display, &v.Known} },
		`SELECT coalesce((SELECT display FROM settings WHERE player = $1), 'emoji'),
			EXISTS (SELECT 1 FROM visits WHERE player = $1 AND server = $2)`, player, server)
}

// RecordVisit notes that a player has used the bot in a server.
func (s *Store) RecordVisit(ctx context.Context, player Player, server Server) error {
	return change(ctx, s, nil, `INSERT INTO visits (player, server) VALUES ($1, $2) ON CONFLICT DO NOTHING`, player, server)
}

// SetDisplay stores a player's display, for every server.
func (s *Store) SetDisplay(ctx context.Context, server Server, player Player, display Display) error {
	return change(ctx, s, nil, `INSERT INTO settings (player, server, display) VALUES ($1, $2, $3)
		ON CONFLICT (player) DO UPDATE SET server = $2, display = $3`, player, server, display)
}

// PlayerData is everything held on one player, as it is exported.
type PlayerData struct {
	Player     Player              `json:"player"`
	Display    Display             `json:"display,omitempty"`
	Names      []exportedName      `json:"names,omitempty"`
	Servers    []Server            `json:"servers_used,omitempty"`
	Dailies    []Channel           `json:"dailies_set_up,omitempty"`
	Races      []exportedRace      `json:"races_started,omitempty"`
	Reminders  []exportedReminder  `json:"reminders,omitempty"`
	Practice   []exportedPractice  `json:"practice,omitempty"`
	Scores     []exportedScore     `json:"scores,omitempty"`
	Challenges []exportedChallenge `json:"challenges,omitempty"`
	Games      []exportedActivity  `json:"games,omitempty"`
	Answers    []exportedActivity  `json:"checked_answers,omitempty"`
	Runs       []exportedActivity  `json:"runs,omitempty"`
}

type exportedName struct {
	Server      Server `json:"server"`
	Name        string `json:"name"`
	Deactivated bool   `json:"deactivated,omitempty"`
}

type exportedRace struct {
	Channel Channel `json:"channel"`
	Number  int     `json:"number"`
}

type exportedReminder struct {
	Channel Channel `json:"channel"`
	Time    string  `json:"time"`
	Zone    string  `json:"zone"`
}

type exportedPractice struct {
	Channel Channel `json:"channel"`
	Solved  int     `json:"solved"`
}

type exportedScore struct {
	Channel Channel   `json:"channel"`
	Number  int       `json:"number"`
	Kind    RoundKind `json:"kind"`
	Race    int       `json:"race,omitempty"`
	Posted  time.Time `json:"posted"`
	Points  int       `json:"points"`
	Cost    int       `json:"cost"`
	Moves   string    `json:"moves"`
	Hints   int       `json:"hints"`
	Locked  time.Time `json:"locked,omitzero"`
	Clean   bool      `json:"clean,omitempty"`
	Struck  time.Time `json:"struck,omitzero"`
	Effort

	hints string
}

type exportedChallenge struct {
	Channel Channel `json:"channel"`
	Number  int     `json:"number"`
	Part    string  `json:"part"`
	Puzzle  string  `json:"puzzle"`
}

type exportedActivity struct {
	Channel Channel   `json:"channel"`
	Puzzle  string    `json:"puzzle"`
	Moves   string    `json:"moves,omitempty"`
	Saved   time.Time `json:"saved"`
}

func activityFields(a *exportedActivity) []any {
	return []any{&a.Channel, &a.Puzzle, &a.Moves, (*instant)(&a.Saved)}
}

// Export returns everything held on a player.
func (s *Store) Export(ctx context.Context, player Player) (PlayerData, error) {
	data := PlayerData{Player: player}
	err := s.read(ctx, func(q *session) error {
		data.Display, _ = one(q, column[Display], `SELECT display FROM settings WHERE player = $1`, player)
		data.Names = all(q, func(n *exportedName) []any { return []any{&n.Server, &n.Name, &n.Deactivated} },
			`SELECT server, name, deactivated <> 0 FROM names WHERE player = $1 ORDER BY server`, player)
		data.Servers = all(q, column[Server], `SELECT server FROM visits WHERE player = $1 ORDER BY server`, player)
		data.Dailies = all(q, column[Channel], `SELECT channel FROM dailies WHERE owner = $1 ORDER BY channel`, player)
		data.Races = all(q, func(r *exportedRace) []any { return []any{&r.Channel, &r.Number} },
			`SELECT channel, number FROM races WHERE starter = $1 ORDER BY channel, number`, player)
		for _, r := range all(q, reminderFields, selectReminder+`WHERE m.player = $1 ORDER BY m.channel`, player) {
			data.Reminders = append(data.Reminders, exportedReminder{r.Channel, r.Time.String(), r.Zone})
		}
		data.Practice = all(q, func(p *exportedPractice) []any { return []any{&p.Channel, &p.Solved} },
			`SELECT channel, solved FROM practice WHERE player = $1 ORDER BY channel`, player)
		data.Scores = all(q, func(s *exportedScore) []any {
			return append([]any{
				&s.Channel, &s.Number, &s.Kind, &s.Race, (*instant)(&s.Posted), &s.Points, &s.Cost, &s.Moves, &s.hints, (*instant)(&s.Locked),
				&s.Clean, (*instant)(&s.Struck),
			}, effortFields(&s.Effort)...)
		}, `SELECT r.channel, CASE WHEN r.leg > 0 THEN r.leg ELSE r.number END, r.kind, coalesce(race.number, 0), r.posted_at,
			 s.points, s.cost, s.moves, s.hints, s.locked_at, s.clean > 0, s.struck_at, `+effortColumns+`
			FROM scores s JOIN rounds r ON r.id = s.round LEFT JOIN races race ON race.id = r.race
			WHERE s.player = $1 ORDER BY r.channel, r.race <> '', abs(r.number)`, player)
		for i, score := range data.Scores {
			data.Scores[i].Hints = Score{hints: score.hints}.Hints()
		}
		data.Challenges = all(q, func(c *exportedChallenge) []any { return []any{&c.Channel, &c.Number, &c.Part, &c.Puzzle} },
			`SELECT r.channel, r.number, CASE WHEN r.author = $1 THEN 'author' ELSE 'invited' END, p.board
			FROM rounds r JOIN puzzles p ON p.id = r.puzzle
			WHERE r.kind = 'challenge' AND (r.author = $1 OR r.invited = $1) ORDER BY r.channel, r.number`, player)
		data.Games = all(q, activityFields, `SELECT p.channel, p.board, g.moves, g.saved_at
			FROM games g JOIN puzzles p ON p.id = g.puzzle WHERE g.player = $1 ORDER BY g.saved_at`, player)
		data.Answers = all(q, activityFields, `SELECT p.channel, p.board, v.answer, v.saved_at
			FROM verdicts v JOIN puzzles p ON p.id = v.puzzle WHERE v.player = $1 ORDER BY v.saved_at`, player)
		data.Runs = all(q, activityFields, `SELECT p.channel, p.board, '', r.saved_at
			FROM runs r JOIN puzzles p ON p.id = r.puzzle WHERE r.player = $1 ORDER BY r.saved_at`, player)
		return nil
	})
	return data, err
}

func forfeitMark(round RoundID, player Player) string {
	return derivedID(string(round), string(player))
}

// triedMark bars a clean solve, and no other.
func triedMark(round RoundID, player Player) string {
	return derivedID(string(round), string(player), "tried")
}

// lockPlayer makes the use cases that touch one player's scores run in turn. It
// comes before any channel's lock.
func (q *session) lockPlayer(player Player) { q.db.lock(string(player)) }

// Forget deletes everything held on a player. Their challenges stay, without an
// author, because other people's scores hang on them. So that deleting wipes no
// slate clean, they forfeit the open rounds that they set, had help in or were
// struck from, cannot solve cleanly those that they have played, and
// their servers' open rounds stay guarded in their direct messages.
func (s *Store) Forget(ctx context.Context, player Player, now time.Time) error {
	return s.write(ctx, func(q *session) error {
		q.lockPlayer(player)
		mark := func(round RoundID, mark string) {
			q.exec(`INSERT INTO forfeits (round, mark) VALUES ($1, $2) ON CONFLICT DO NOTHING`, round, mark)
		}
		// One statement, so that a challenge set at this moment cannot lose its author unmarked.
		authored := all(q, column[RoundID], `UPDATE rounds SET author = ''
			WHERE kind = 'challenge' AND author = $1 AND closes_at > $2 RETURNING id`, player, now)
		helped := all(q, column[RoundID], `SELECT r.id FROM scores s JOIN rounds r ON r.id = s.round
			WHERE s.player = $1 AND r.closes_at > $2 AND (s.hints <> '' OR s.locked_at > 0 OR s.struck_at > 0)`, player, now)
		for _, round := range append(authored, helped...) {
			mark(round, forfeitMark(round, player))
		}
		for _, round := range all(q, column[RoundID], `SELECT id FROM rounds WHERE closes_at > $2 AND id IN
			(SELECT round FROM scores WHERE player = $1 UNION SELECT round FROM games WHERE player = $1 AND revision > 0)`, player, now) {
			mark(round, triedMark(round, player))
		}
		for _, round := range all(q, column[RoundID], selectVisitedRounds, player, now) {
			mark(round, visitorMark(player))
		}
		for _, table := range []string{"scores", "totals", "games", "verdicts", "runs", "names", "settings", "visits", "reminders", "practice", "outbox"} {
			q.exec(`DELETE FROM `+table+` WHERE player = $1`, player)
		}
		q.exec(`UPDATE rounds SET author = '' WHERE kind = 'challenge' AND author = $1 AND closes_at <= $2`, player, now)
		q.exec(`UPDATE rounds SET invited = '' WHERE kind = 'challenge' AND invited = $1`, player)
		q.exec(`UPDATE races SET starter = '' WHERE starter = $1`, player)
		q.exec(`UPDATE dailies SET owner = '' WHERE owner = $1`, player)
		return nil
	})
}
