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
)

// chat is a conversation with a scripted bot.
type chat struct {
	config Config
	reply  func(bot.Request, bot.Responder)
	tick   func(*Adapter)

	requests []bot.Request
}

// run plays a script, and returns the transcript after the greeting.
func (c *chat) run(t *testing.T, script string) string {
	t.Helper()
	var out strings.Builder
	c.config.In, c.config.Out = strings.NewReader(script), &out
	adapter, err := New(c.config)
	if err != nil {
		t.Fatal(err)
	}
	err = adapter.Run(t.Context(), func(_ context.Context, request bot.Request, responder bot.Responder) {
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

func (c *chat) wantActions(t *testing.T, want ...bot.Action) {
	t.Helper()
	var got []bot.Action
	for _, request := range c.requests {
		got = append(got, request.Action)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("actions differ (-want +got):\n%s", diff)
	}
}

func saying(text string, buttons ...bot.Button) bot.Message {
	message := bot.Message{Body: []bot.Block{bot.Line{{Text: text}}}}
	if len(buttons) > 0 {
		message.Buttons = [][]bot.Button{buttons}
	}
	return message
}

func send(t *testing.T, responder bot.Responder, audience bot.Audience, message bot.Message) {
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
	grid := bot.Said{Text: "S.\n.G"}
	for name, c := range map[string]struct {
		script string
		want   []bot.Action
	}{
		"at an empty line":        {"S.\n.G\n\nS.\n.G\n\n", []bot.Action{grid, grid}},
		"at the end of the input": {"S.\n.G", []bot.Action{grid}},
		"at a command":            {"S.\n.G\n/help\n", []bot.Action{grid, bot.Typed{Line: "help"}}},
		"at a key":                {"S.\n.G\nz\n", []bot.Action{grid}},
		"not at a comment":        {"// a maze\nS.G\n", []bot.Action{bot.Said{Text: "// a maze\nS.G"}}},
		"not in a fence":          {"```\nS.\n\n/x\n```\n", []bot.Action{bot.Said{Text: "```\nS.\n\n/x\n```"}}},
		"after a command's grid":  {"/check RD\nS.\n.G\n\nS.\n.G", []bot.Action{bot.Typed{Line: "check RD\nS.\n.G"}, grid}},
		"with no puzzle to take":  {"/help me\nS.\n.G\n", []bot.Action{bot.Typed{Line: "help me"}, grid}},
		"with a puzzle's number":  {"/compare #2\nS.\n.G\n", []bot.Action{bot.Typed{Line: "compare #2"}, grid}},
		"saved on Windows":        {utf16, []bot.Action{bot.Typed{Line: "maze S.\n.G"}}},
		"at quit":                 {"/quit\n/help\n", nil},
	} {
		t.Run(name, func(t *testing.T) {
			var chat chat
			chat.run(t, c.script)
			chat.wantActions(t, c.want...)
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
	row := strings.Repeat("#", bot.MaxInput/2)
	r := reader{console: &lines{texts: []string{row, "tail", "", "next"}}}
	if _, err := r.text(line{text: row}, toGap); !errors.Is(err, errTooLong) {
		t.Errorf("got %v, want %v", err, errTooLong)
	}
	if next, _ := r.take(""); next.text != "next" {
		t.Errorf("reading went on at %q", next.text)
	}
}

func TestForms(t *testing.T) {
	form := bot.Form{ID: "f", Title: "Check", Fields: []bot.Field{
		{Name: "answer", Label: "Moves"},
		{Name: "puzzle", Label: "Puzzle", Multiline: true, Value: "S.G"},
		{Name: "options", Label: "Options", Optional: true, Value: "hole"},
	}}
	open, help := bot.Typed{Line: "check"}, bot.Typed{Line: "help"}
	submitted := func(puzzle string) bot.Action {
		return bot.Submitted{Form: "f", Values: map[bot.OptionName]string{"answer": "RD", "puzzle": puzzle, "options": "hole"}}
	}
	for name, c := range map[string]struct {
		script string
		want   []bot.Action
	}{
		"filled in":          {"/check\nRD\nS.\n.G\n\nhello", []bot.Action{open, submitted("S.\n.G"), bot.Said{Text: "hello"}}},
		"value kept":         {"/check\nRD\n\n/help\n", []bot.Action{open, submitted("S.G"), help}},
		"input ends":         {"/check\nRD\nS.\n.G", []bot.Action{open, submitted("S.\n.G")}},
		"left empty":         {"/check\n\n/help\n", []bot.Action{open, help}},
		"left for a command": {"/check\n/help\n", []bot.Action{open, help}},
	} {
		t.Run(name, func(t *testing.T) {
			chat := chat{reply: func(request bot.Request, responder bot.Responder) {
				if cmp.Equal(request.Action, bot.Action(open)) {
					if err := responder.OpenForm(t.Context(), form); err != nil {
						t.Error(err)
					}
				}
			}}
			chat.run(t, c.script)
			chat.wantActions(t, c.want...)
		})
	}
}

func TestPlayersShareOnlyPublicButtons(t *testing.T) {
	chat := chat{reply: func(request bot.Request, responder bot.Responder) {
		switch request.Action.(type) {
		case bot.Typed:
			send(t, responder, bot.Public, saying("Daily #1", bot.Button{ID: "play", Label: "Play"}))
		case bot.Pressed:
			send(t, responder, bot.InPlace, saying("Your board",
				bot.Button{ID: "pause", Label: "Pause"}, bot.Button{ID: "up", Label: "↑ Up", Key: 'w'}))
		}
	}}
	got := chat.run(t, "/daily\np\nup\n/as Ada\nw\nplay\n1p\n")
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
	play := bot.Pressed{Button: "play"}
	chat.wantActions(t, bot.Typed{Line: "daily"}, play, bot.Pressed{Button: "up"}, play, play)
}

func TestEveryButtonGetsItsOwnKey(t *testing.T) {
	message := bot.Message{Menus: []bot.Menu{{Choices: []bot.Button{{Label: "Rc2"}, {Label: "c2"}}}}}
	for range 5 {
		message.Buttons = append(message.Buttons, slices.Repeat([]bot.Button{{Label: "Same", Key: 's'}}, 25))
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
	options := []bot.Option{{Name: "friend", Type: bot.UserOption}, {Name: "role", Type: bot.RoleOption}}
	for _, c := range []struct {
		line, want string
		options    []bot.Option
		mentions   []bot.Mention
	}{
		{"compare @Ada", "compare @ada", options, []bot.Mention{{ID: "ada", Name: "Ada"}}},
		{"daily setup role:@Team", "daily setup role:@team", options, []bot.Mention{{ID: "team", Name: "Team", Role: true}}},
		{"challenge walls:@X @S.G@\n@SG", "challenge walls:@X @S.G@\n@SG", options, nil},
		{"maze @SG", "maze @SG", nil, nil},
	} {
		if got, mentions := resolveMentions(c.line, c.options); got != c.want || !slices.Equal(mentions, c.mentions) {
			t.Errorf("%q gave %q and %v", c.line, got, mentions)
		}
	}
}

func TestTextCannotDriveTheTerminal(t *testing.T) {
	const attack = "a\x1b[2Jb\u009b1mc\u202ed\a"
	chat := chat{reply: func(_ bot.Request, responder bot.Responder) {
		send(t, responder, bot.Public, saying(attack+"\r\nRollbot (9):", bot.Button{Label: attack}))
	}}
	got := chat.run(t, attack)
	if strings.ContainsAny(got, "\x1b\u009b\u202e\a\r") || strings.Contains(got, "\nRollbot (9)") || strings.Count(got, "a\ufffd[2Jb") != 3 {
		t.Errorf("got %q", got)
	}
}

func TestFilesAreNeverOverwritten(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	want := map[string]string{"board.png": "first", "board-2.png": "second", "board-3.png": "third"}
	for _, data := range []string{"first", "second", "third"} {
		if _, err := save(folder, bot.File{Name: "../board.png", Data: []byte(data)}); err != nil {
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
	if err := os.Truncate(path, bot.MaxInput+1); err != nil {
		t.Fatal(err)
	}
	var chat chat
	got := chat.run(t, "/attach missing.txt\n/attach '"+path+"'\n\n\n")
	if !strings.Contains(got, "Not attached") || len(chat.requests) != 1 {
		t.Fatalf("got %d requests from:\n%s", len(chat.requests), got)
	}
	file := chat.requests[0].Action.(bot.Said).Files[0]
	if _, err := file.Fetch(t.Context()); file.Name != "my maze.txt" || !errors.Is(err, bot.ErrTooLarge) {
		t.Errorf("fetching %q gave %v", file.Name, err)
	}
}

func TestTomorrowReachesTheNextPostAndOutlivesARestart(t *testing.T) {
	start := time.Date(2030, time.March, 4, 7, 30, 0, 0, time.UTC)
	due := time.Date(2030, time.March, 5, 9, 0, 0, 0, time.UTC)
	config := Config{ClockFile: filepath.Join(t.TempDir(), "clock"), Now: func() time.Time { return start }}

	first := chat{config: config, tick: func(a *Adapter) {
		if !a.Now().Before(due) {
			if _, err := a.Platform().Poster.Post(t.Context(), bot.Post{Key: "2", Message: saying("Daily #2")}); err != nil {
				t.Error(err)
			}
		}
	}}
	if got := first.run(t, "/tomorrow\n"); strings.Count(got, "Daily #2") != 1 || !strings.Contains(got, "5 March 2030, 09:30") {
		t.Errorf("got:\n%s", got)
	}
	second := chat{config: config}
	if got := second.run(t, "/tomorrow\n"); !strings.Contains(got, "6 March 2030") {
		t.Errorf("after a restart, got:\n%s", got)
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
	handle := func(context.Context, bot.Request, bot.Responder) { t.Error("half a message was sent") }
	if err := adapter.Run(ctx, handle, func(context.Context) error { return nil }); err != nil {
		t.Error(err)
	}
}
