package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/rollbot/rollbot/bot"
	"github.com/rollbot/rollbot/bot/chat"
)

// scripted is a conversation with a scripted bot.
type scripted struct {
	config Config
	reply  func(chat.Request, chat.Responder)
	tick   func(*Adapter)

	requests []chat.Request
}

// run plays a script, and returns the transcript after the greeting.
func (c *scripted) run(t *testing.T, script string) string {
	t.Helper()
	var out strings.Builder
	c.config.In, c.config.Out = strings.NewReader(script), &out
	c.config.Catalog = bot.Catalog()
	adapter, err := New(c.config)
	if err != nil {
		t.Fatal(err)
	}
	err = adapter.Run(t.Context(), func(_ context.Context, request chat.Request, responder chat.Responder) {
		if c.requests = append(c.requests, request); c.reply != nil {
			c.reply(request, responder)
		}
	}, func(context.Context) error {
		if c.tick != nil {
			c.tick(adapter)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimPrefix(out.String(), prefixed("· ", greeting))
}

func (c *scripted) wantActions(t *testing.T, want ...chat.Action) {
	t.Helper()
	var got []chat.Action
	for _, request := range c.requests {
		got = append(got, request.Action)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("actions differ (-want +got):\n%s", diff)
	}
}

func saying(text string, buttons ...chat.Button) chat.Message {
	message := chat.Message{Body: []chat.Block{chat.Line{{Text: text}}}}
	if len(buttons) > 0 {
		message.Buttons = [][]chat.Button{buttons}
	}
	return message
}

func send(t *testing.T, responder chat.Responder, audience chat.Audience, message chat.Message) {
	t.Helper()
	if err := responder.Send(t.Context(), audience, message); err != nil {
		t.Error(err)
	}
}

func TestWhereTextEnds(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("/maze S.\r\n.G\r\n")
	if err != nil {
		t.Fatal(err)
	}
	grid := chat.Said{Text: "S.\n.G"}
	for name, c := range map[string]struct {
		script string
		want   []chat.Action
	}{
		"at an empty line":        {"S.\n.G\n\nS.\n.G\n\n", []chat.Action{grid, grid}},
		"at the end of the input": {"S.\n.G", []chat.Action{grid}},
		"at a command":            {"S.\n.G\n/help\n", []chat.Action{grid, chat.Typed{Line: "help"}}},
		"at a key":                {"S.\n.G\nz\n", []chat.Action{grid}},
		"not at a comment":        {"// a maze\nS.G\n", []chat.Action{chat.Said{Text: "// a maze\nS.G"}}},
		"not in a fence":          {"```\nS.\n\n/x\n```\n", []chat.Action{chat.Said{Text: "```\nS.\n\n/x\n```"}}},
		"after a command's grid":  {"/check RD\nS.\n.G\n\nS.\n.G", []chat.Action{chat.Typed{Line: "check RD\nS.\n.G"}, grid}},
		"with no puzzle to take":  {"/help me\nS.\n.G\n", []chat.Action{chat.Typed{Line: "help me"}, grid}},
		"with a puzzle's number":  {"/compare #2\nS.\n.G\n", []chat.Action{chat.Typed{Line: "compare #2"}, grid}},
		"saved on Windows":        {utf16, []chat.Action{chat.Typed{Line: "maze S.\n.G"}}},
		"at quit":                 {"/quit\n/help\n", nil},
	} {
		t.Run(name, func(t *testing.T) {
			var session scripted
			session.run(t, c.script)
			session.wantActions(t, c.want...)
		})
	}
}

// lines is a console that has its lines ready.
type lines struct {
	script
	texts []string
}

func (l *lines) readLine(string) (next line, err error) {
	next.text, l.texts = l.texts[0], l.texts[1:]
	return next, nil
}

func TestTextPastTheLimitIsRefusedWhole(t *testing.T) {
	row := strings.Repeat("#", chat.MaxInput/2)
	r := reader{console: &lines{texts: []string{row, "tail", "", "next"}}}
	if _, err := r.text(line{text: row}, toGap); !errors.Is(err, errTooLong) {
		t.Errorf("got %v, want %v", err, errTooLong)
	}
	if next, _ := r.take(""); next.text != "next" {
		t.Errorf("reading went on at %q", next.text)
	}
}

func TestForms(t *testing.T) {
	form := chat.Form{ID: "f", Title: "Check", Fields: []chat.Field{
		{Name: "answer", Label: "Moves"},
		{Name: "puzzle", Label: "Puzzle", Multiline: true, Value: "S.G"},
		{Name: "options", Label: "Options", Optional: true, Value: "hole"},
	}}
	open, help := chat.Typed{Line: "check"}, chat.Typed{Line: "help"}
	submitted := func(puzzle string) chat.Action {
		return chat.Submitted{Form: "f", Values: map[chat.OptionName]string{"answer": "RD", "puzzle": puzzle, "options": "hole"}}
	}
	for name, c := range map[string]struct {
		script string
		want   []chat.Action
	}{
		"filled in":          {"/check\nRD\nS.\n.G\n\nhello", []chat.Action{open, submitted("S.\n.G"), chat.Said{Text: "hello"}}},
		"value kept":         {"/check\nRD\n\n/help\n", []chat.Action{open, submitted("S.G"), help}},
		"input ends":         {"/check\nRD\nS.\n.G", []chat.Action{open, submitted("S.\n.G")}},
		"left empty":         {"/check\n\n/help\n", []chat.Action{open, help}},
		"left for a command": {"/check\n/help\n", []chat.Action{open, help}},
	} {
		t.Run(name, func(t *testing.T) {
			session := scripted{reply: func(request chat.Request, responder chat.Responder) {
				if cmp.Equal(request.Action, chat.Action(open)) {
					if err := responder.OpenForm(t.Context(), form); err != nil {
						t.Error(err)
					}
				}
			}}
			session.run(t, c.script)
			session.wantActions(t, c.want...)
		})
	}
}

func TestPlayersShareOnlyPublicButtons(t *testing.T) {
	session := scripted{reply: func(request chat.Request, responder chat.Responder) {
		switch request.Action.(type) {
		case chat.Typed:
			send(t, responder, chat.Public, saying("Daily #1", chat.Button{ID: "play", Label: "Play"}))
		case chat.Pressed:
			send(t, responder, chat.InPlace, saying("Your board",
				chat.Button{ID: "pause", Label: "Pause"}, chat.Button{ID: "up", Label: "↑ Up", Key: 'w'}))
		}
	}}
	got := session.run(t, "/daily\np\nup\n/as Ada\nw\nplay\n1p\n")
	want := `player> /daily
Rollbot (1):
  Daily #1
  ▸ [p] Play

player> p
Rollbot (2, only for player):
  Your board
  ▸ [p] Pause  [w] ↑ Up

player> up
Rollbot (2, only for player, edited):
  Your board
  ▸ [p] Pause  [w] ↑ Up

player> /as Ada
· In the channel: Daily #1
· [1p] Play
Ada> w
· No button that Ada can see has the key w.
Ada> play
Rollbot (3, only for Ada):
  Your board
  ▸ [p] Pause  [w] ↑ Up

Ada> 1p
Rollbot (4, only for Ada):
  Your board
  ▸ [p] Pause  [w] ↑ Up

`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("transcript differs (-want +got):\n%s", diff)
	}
	play := chat.Pressed{Button: "play"}
	session.wantActions(t, chat.Typed{Line: "daily"}, play, chat.Pressed{Button: "up"}, play, play)
}

func TestEveryButtonGetsItsOwnKey(t *testing.T) {
	message := chat.Message{Menus: []chat.Menu{{Choices: []chat.Button{{Label: "Rc2"}, {Label: "c2"}}}}}
	for range 5 {
		message.Buttons = append(message.Buttons, slices.Repeat([]chat.Button{{Label: "Same", Key: 's'}}, 25))
	}
	var keys []string
	for _, row := range assignKeys(message) {
		for _, button := range row.buttons {
			keys = append(keys, button.key)
		}
	}
	if want := []string{"rc2", "c2", "s", "a", "m", "e", "b"}; !slices.Equal(keys[:len(want)], want) {
		t.Errorf("the first keys are %q, want %q", keys[:len(want)], want)
	}
	if distinct := len(slices.Compact(slices.Sorted(slices.Values(keys)))); distinct != 127 {
		t.Errorf("127 buttons have %d keys", distinct)
	}
}

func TestMentions(t *testing.T) {
	options := []chat.Option{{Name: "friend", Type: chat.UserOption}, {Name: "role", Type: chat.RoleOption}}
	for _, c := range []struct {
		line, want string
		options    []chat.Option
		mentions   []chat.Mention
	}{
		{"compare @Ada", "compare @ada", options, []chat.Mention{{ID: "ada", Name: "Ada"}}},
		{"daily setup role:@Team", "daily setup role:@team", options, []chat.Mention{{ID: "team", Name: "Team", Role: true}}},
		{"challenge walls:@X @S.G@\n@SG", "challenge walls:@X @S.G@\n@SG", options, nil},
		{"maze @SG", "maze @SG", nil, nil},
	} {
		if got, mentions := resolveMentions(c.line, c.options); got != c.want || !slices.Equal(mentions, c.mentions) {
			t.Errorf("%q gave %q and %v", c.line, got, mentions)
		}
	}
}

func TestOnlyTheNamedSubcommandGivesOptions(t *testing.T) {
	role, friend := chat.Option{Name: "role", Type: chat.RoleOption}, chat.Option{Name: "friend", Type: chat.UserOption}
	commands := []chat.Command{{Name: "daily", Subcommands: []chat.Command{
		{Name: "setup", Options: []chat.Option{role}}, {Name: "strike", Options: []chat.Option{friend}},
	}}}
	if got := optionsOf(commands, "daily", "Strike @di"); len(got) != 1 || got[0].Name != friend.Name {
		t.Errorf("/daily strike has the options %v", got)
	}
}

func TestTextCannotDriveTheTerminal(t *testing.T) {
	const attack = "a\x1b[2Jb\u009b1mc\u202ed\a"
	session := scripted{reply: func(_ chat.Request, responder chat.Responder) {
		send(t, responder, chat.Public, saying(attack+"\r\nRollbot (9):", chat.Button{Label: attack}))
	}}
	got := session.run(t, attack)
	if strings.ContainsAny(got, "\x1b\u009b\u202e\a\r") || strings.Contains(got, "\nRollbot (9)") || strings.Count(got, "a\ufffd[2Jb") != 3 {
		t.Errorf("got %q", got)
	}
}

func TestFilesAreNeverOverwritten(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	want := map[string]string{"board.png": "first", "board-2.png": "second", "board-3.png": "third"}
	for _, data := range []string{"first", "second", "third"} {
		if _, err := save(folder, chat.File{Name: "../board.png", Data: []byte(data)}); err != nil {
			t.Fatal(err)
		}
	}
	for name, data := range want {
		if got, err := os.ReadFile(filepath.Join(folder, name)); string(got) != data {
			t.Errorf("%s holds %q (%v), want %q", name, got, err, data)
		}
	}
}

func TestAttach(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my maze.txt")
	if err := os.WriteFile(path, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(path, chat.MaxInput+1); err != nil {
		t.Fatal(err)
	}
	var session scripted
	got := session.run(t, "/attach missing.txt\n/attach '"+path+"'\n\n\n")
	if !strings.Contains(got, "Not attached") || len(session.requests) != 1 {
		t.Fatalf("got %d requests from:\n%s", len(session.requests), got)
	}
	file := session.requests[0].Action.(chat.Said).Files[0]
	if _, err := file.Fetch(t.Context()); file.Name != "my maze.txt" || !errors.Is(err, chat.ErrTooLarge) {
		t.Errorf("fetching %q gave %v", file.Name, err)
	}
}

func TestTomorrowReachesTheNextPostAndOutlivesARestart(t *testing.T) {
	start := time.Date(2030, time.March, 4, 7, 30, 0, 0, time.UTC)
	due := time.Date(2030, time.March, 5, 9, 0, 0, 0, time.UTC)
	config := Config{ClockFile: filepath.Join(t.TempDir(), "clock"), Now: func() time.Time { return start }}

	first := scripted{config: config, tick: func(a *Adapter) {
		if !a.Now().Before(due) {
			if _, err := a.Platform().Poster.Post(t.Context(), chat.Post{Key: "2", Message: saying("Daily #2")}); err != nil {
				t.Error(err)
			}
		}
	}}
	if got := first.run(t, "/tomorrow\n"); strings.Count(got, "Daily #2") != 1 || !strings.Contains(got, "5 March 2030, 09:30") {
		t.Errorf("got:\n%s", got)
	}
	second := scripted{config: config}
	if got := second.run(t, "/tomorrow\n"); !strings.Contains(got, "6 March 2030") {
		t.Errorf("after a restart, got:\n%s", got)
	}
}

func TestTomorrowShowsAReminderOnItsWayToTheDaily(t *testing.T) {
	start := time.Date(2030, time.March, 4, 7, 30, 0, 0, time.UTC)
	due := map[string]chat.Post{
		"4 18h": {Key: "1", To: "you", Message: saying("Reminder")},
		"5 09h": {Key: "2", Message: saying("Daily #2")},
	}
	script := scripted{config: Config{Now: func() time.Time { return start }}, tick: func(a *Adapter) {
		if post, ok := due[a.Now().Format("2 15h")]; ok {
			if _, err := a.Platform().Poster.Post(t.Context(), post); err != nil {
				t.Error(err)
			}
		}
	}}
	if got := script.run(t, "/tomorrow\n"); !strings.Contains(got, "Reminder") || !strings.Contains(got, "Daily #2") {
		t.Errorf("got:\n%s", got)
	}
}

func TestRunEndsWithItsContext(t *testing.T) {
	in, script := io.Pipe()
	defer script.Close()
	adapter, err := New(Config{In: in, Out: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		fmt.Fprintln(script, "half a message")
		cancel()
	}()
	handle := func(context.Context, chat.Request, chat.Responder) { t.Error("half a message was sent") }
	if err := adapter.Run(ctx, handle, func(context.Context) error { return nil }); err != nil {
		t.Error(err)
	}
}
