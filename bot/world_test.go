package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/puzzles"
	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
	"github.com/rollbot/rollbot/parse"
	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/games"
)

// monday is when every test starts.
var monday = time.Date(2027, 1, 4, 10, 0, 0, 0, time.UTC)

// world is a bot on a platform in memory, under a clock that the test moves.
type world struct {
	t       *testing.T
	config  Config
	bot     *Bot
	surface chat.Surface

	mu       sync.Mutex
	clock    time.Time
	messages []*shown
	// beforePost and afterPost may fail a post before and after it happens.
	beforePost, afterPost func(chat.Post) error
	findErr               error
	// restored allows for the numbers that an old backup has lost.
	restored bool
}

// shown is a message in a channel.
type shown struct {
	chat.Message
	place chat.Place
	only  string // the one user who sees it, if it is private
	key   string // if it was posted
	at    time.Time
}

func newWorld(t *testing.T, databaseURL string) *world {
	t.Helper()
	w := &world{t: t, clock: monday, surface: chat.Surface{
		Fits:      func(m chat.Message) bool { return len([]rune(m.String())) <= 2000 },
		Spell:     func(command string) string { return "/" + command },
		MaxUpload: 10 << 20,
		Managers:  "a manager",
	}}
	// Posts get no uploads unless a test asks: animations are slow.
	quiet := w.surface
	quiet.MaxUpload = 0
	w.config = Config{DatabaseURL: databaseURL, Platforms: []chat.Platform{{ID: "test", Surface: quiet, Poster: w}}, Now: w.now, NoRateLimits: true}
	w.restart()
	t.Cleanup(func() { _ = w.bot.Close() })
	return w
}

// restart replaces the bot with a new one on the same store.
func (w *world) restart() {
	w.t.Helper()
	if w.bot != nil {
		_ = w.bot.Close()
	}
	var err error
	if w.bot, err = Open(w.t.Context(), w.config); err != nil {
		w.t.Fatal(err)
	}
}

// now creeps forward, so that no two things happen at the same moment.
func (w *world) now() time.Time {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.clock = w.clock.Add(time.Millisecond)
	return w.clock
}

func (w *world) setClock(to time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.clock = to
}

// wait lets time pass, and the bot do what is then due.
func (w *world) wait(d time.Duration) {
	w.t.Helper()
	w.setClock(w.now().Add(d))
	if err := w.bot.Tick(w.t.Context()); err != nil {
		w.t.Fatal(err)
	}
}

// post is the posting half of a tick, for tests that tick thousands of times.
func (w *world) post() {
	w.t.Helper()
	if err := errors.Join(w.bot.scheduler.AdvanceDue(w.t.Context(), "test"), w.bot.outboxes["test"].Flush(w.t.Context())); err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) add(m *shown) chat.MessageID {
	w.mu.Lock()
	defer w.mu.Unlock()
	m.at = w.clock
	w.messages = append(w.messages, m)
	return chat.MessageID(strconv.Itoa(len(w.messages) - 1))
}

func (w *world) Post(_ context.Context, post chat.Post) (chat.MessageID, error) {
	if w.beforePost != nil {
		if err := w.beforePost(post); err != nil {
			return "", err
		}
	}
	checkLimits(w.t, post.Message)
	id := w.add(&shown{Message: post.Message, place: post.Place, only: string(post.To), key: post.Key})
	if w.afterPost != nil {
		return id, w.afterPost(post)
	}
	return id, nil
}

func (w *world) Edit(_ context.Context, id chat.MessageID, post chat.Post) error {
	i, err := strconv.Atoi(string(id))
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.messages[i].key == "" {
		return &chat.PostError{Failure: chat.MessageGone}
	}
	w.messages[i].Message = post.Message
	return err
}

func (w *world) Find(_ context.Context, post chat.Post, since time.Time) (chat.MessageID, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for i, m := range w.messages {
		if w.findErr == nil && m.key == post.Key && m.at.After(since) {
			if !w.restored && m.Body[0].String() != post.Message.Body[0].String() {
				w.t.Errorf("a post's first line changed from %q to %q", m.Body[0], post.Message.Body[0])
			}
			return chat.MessageID(strconv.Itoa(i)), nil
		}
	}
	return "", w.findErr
}

// posts returns the posts that start with some text.
func (w *world) posts(start string) []*shown {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(w.messages), func(m *shown) bool {
		return m.key == "" || m.only != "" || !strings.HasPrefix(m.Body[0].String(), start)
	})
}

// checkLimits holds a message to what the seam promises adapters.
func checkLimits(t *testing.T, m chat.Message) {
	t.Helper()
	if rows := len(m.Menus) + len(m.Buttons); rows > 5 || len(m.Body) == 0 || len([]rune(m.String())) > 2000 {
		t.Errorf("%d rows and %d characters in:\n%s", rows, len([]rune(m.String())), m)
	}
	for _, row := range m.Buttons {
		if len(row) == 0 || len(row) > 5 {
			t.Errorf("a row of %d buttons", len(row))
		}
	}
	seen := map[chat.ButtonID]bool{}
	for _, b := range controlsOf(m) {
		if seen[b.ID] || len(b.ID) > 100 || len([]rune(b.Label)) > 75 {
			t.Errorf("button %+v is repeated or too long", b)
		}
		seen[b.ID] = true
	}
}

func controlsOf(m chat.Message) []chat.Button {
	all := slices.Concat(m.Buttons...)
	for _, menu := range m.Menus {
		all = append(all, menu.Choices...)
	}
	return all
}

// member is somebody in a channel.
type member struct {
	*world
	name         string
	place        chat.Place
	alwaysPublic bool
	ownSurface   *chat.Surface // nil for the world's
	authority    chat.Authority
	form         *chat.Form
}

func (w *world) member(name string) *member {
	return &member{world: w, name: name, authority: chat.ManagerAuthority, place: chat.Place{Platform: "test", Server: "home", Channel: "general"}}
}

// in returns the same person in another channel.
func (m *member) in(server chat.ServerID, channel chat.ChannelID) *member {
	return &member{world: m.world, name: m.name, authority: m.authority, place: chat.Place{Platform: "test", Server: server, Channel: channel}}
}

// reply is what one request got back.
type reply struct {
	chat.Message
	t        *testing.T
	audience chat.Audience
	deferred []chat.Audience
	form     *chat.Form

	from    *member
	pressed *shown
}

func (r *reply) Defer(_ context.Context, audience chat.Audience) error {
	r.deferred = append(r.deferred, audience)
	return nil
}

func (r *reply) Progress(context.Context, string) error { return nil }

func (r *reply) Send(_ context.Context, audience chat.Audience, m chat.Message) error {
	checkLimits(r.t, m)
	r.Message, r.audience = m, audience
	switch {
	case audience == chat.Public:
		r.from.add(&shown{Message: m, place: r.from.place})
	case audience == chat.Private:
		r.from.add(&shown{Message: m, place: r.from.place, only: r.from.name})
	case r.pressed == nil || r.pressed.only == "":
		r.t.Errorf("replaced a message that is not private with:\n%s", m)
	default:
		r.from.mu.Lock()
		defer r.from.mu.Unlock()
		r.pressed.Message = m
	}
	return nil
}

func (r *reply) OpenForm(_ context.Context, form chat.Form) error {
	r.form, r.from.form = &form, &form
	return nil
}

// says fails the test unless the reply holds each piece of text.
func (r *reply) says(pieces ...string) *reply {
	r.t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(r.String(), piece) {
			r.t.Fatalf("%q is not in:\n%s", piece, r)
		}
	}
	return r
}

// hides fails the test if the reply holds any of the pieces, or has such a button.
func (r *reply) hides(pieces ...string) *reply {
	r.t.Helper()
	for _, piece := range pieces {
		if strings.Contains(r.String()+fmt.Sprint(r.Buttons), piece) {
			r.t.Fatalf("%q is in:\n%s\n%v", piece, r, r.Buttons)
		}
	}
	return r
}

func (r *reply) to(audience chat.Audience) *reply {
	r.t.Helper()
	if r.audience != audience {
		r.t.Fatalf("the audience is %d, want %d, of:\n%s", r.audience, audience, r)
	}
	return r
}

func (m *member) request(action chat.Action) chat.Request {
	surface := *cmp.Or(m.ownSurface, &m.surface)
	surface.AlwaysPublic = m.alwaysPublic
	return chat.Request{Place: m.place, User: chat.User{ID: chat.UserID(m.name), Name: m.name}, Authority: m.authority.Known(), Surface: surface, Action: action}
}

func (m *member) act(action chat.Action, pressed *shown) *reply {
	r := &reply{t: m.t, from: m, pressed: pressed}
	m.bot.Handle(m.t.Context(), m.request(action), r)
	return r
}

// types runs a command, in which "@name" mentions a member and "@@name" a role.
func (m *member) types(line string, files ...chat.Attachment) *reply {
	typed := chat.Typed{Line: strings.ReplaceAll(line, "@@", "@"), Files: files}
	for word := range strings.FieldsSeq(line) {
		if _, name, ok := strings.Cut(word, "@"); ok {
			name, role := strings.CutPrefix(name, "@")
			typed.Mentions = append(typed.Mentions, chat.Mention{ID: name, Name: name, Role: role})
		}
	}
	return m.act(typed, nil)
}

// button finds a button on the newest message that the member sees it on.
func (m *member) button(label string) (chat.Pressed, *shown) {
	m.t.Helper()
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, message := range slices.Backward(m.messages) {
		for _, b := range controlsOf(message.Message) {
			if message.place == m.place && (message.only == "" || message.only == m.name) && strings.HasSuffix(b.Label, label) {
				return chat.Pressed{Button: b.ID}, message
			}
		}
	}
	m.t.Fatalf("%s sees no button %q", m.name, label)
	return chat.Pressed{}, nil
}

func (m *member) presses(label string) *reply {
	m.t.Helper()
	return m.act(m.button(label))
}

// submits sends the open form, with the values it opened with unless others are given.
func (m *member) submits(values route.Values) *reply {
	m.t.Helper()
	if m.form == nil {
		m.t.Fatalf("%s has no form open", m.name)
	}
	submitted := chat.Submitted{Form: m.form.ID, Values: route.Values{}}
	for _, field := range m.form.Fields {
		submitted.Values[field.Name] = field.Value
		if value, ok := values[field.Name]; ok {
			submitted.Values[field.Name] = value
		}
	}
	m.form = nil
	return m.act(submitted, nil)
}

// latest returns the channel's last round, which only a test may look into.
func (m *member) latest() (store.Round, view.Solved) {
	m.t.Helper()
	round, err := m.bot.store.LatestRound(m.t.Context(), store.ChannelAt(m.place))
	if err != nil {
		m.t.Fatal(err)
	}
	p, err := puzzles.OfRound(round)
	must(m.t, err)
	s := p.WithPar()
	s.Best.Moves, err = solver.DecodeRoute(s.Position, round.Puzzle.Moves)
	must(m.t, err)
	return round, s
}

// makesPar answers the channel's last round with its best route.
func (m *member) makesPar() *reply {
	m.t.Helper()
	round, _ := m.latest()
	return m.types(fmt.Sprintf("check puzzle:#%d %s", round.Number, round.Puzzle.Moves))
}

func attachment(name string, data []byte) chat.Attachment {
	return chat.Attachment{Name: name, Size: int64(len(data)), Fetch: func(context.Context) ([]byte, error) { return data, nil }}
}

// within runs some code as the handler of a request.
func (b *Bot) within(ctx context.Context, request chat.Request, do func(*route.Call)) {
	router := &route.Router{Registry: route.NewRegistry(), Store: b.store, Lanes: b.puzzles.Lanes, Observer: b.metrics, Log: b.log, Now: b.now}
	router.Registry.Add(route.Command{Name: "probe", Run: func(_ context.Context, c *route.Call, _ route.Args) error {
		do(c)
		return nil
	}})
	request.Action = chat.Invoked{Command: "probe"}
	router.Handle(ctx, request, new(reply))
}

// readLocally reads text as the command line does.
func readLocally(ctx context.Context, text string) (puzzles.Reading, error) {
	return puzzles.Local{}.Read(ctx, []byte(text), unwired().Args("", nil, nil), parse.Options{})
}

var mazeExample, queenExample = games.ByID("maze").Example, games.ByID("queen").Example
