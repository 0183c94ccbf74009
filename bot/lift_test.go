package bot

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/bot/bottest"
	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/route"
)

const (
	flatMaze   = "..#.S/...../...#./##.##/....G"
	chessFEN   = "7q/p7/8/8/8/8/8/R7"
	givenTwice = "is given twice"
)

// TestOptionsAnywhere scatters options around a puzzle, and wants the reply
// that they get when the platform has told them apart.
func TestOptionsAnywhere(t *testing.T) {
	t.Parallel()
	type typedOption struct {
		text  string
		name  chat.OptionName
		value string
	}
	maze := []typedOption{
		{"by:rolls", "by", "rolls"}, {"hole", "hole", "true"}, {"start:1,0", route.OptStart, "1,0"},
		{"goal:[2, 2]", route.OptGoal, "2,2"}, {"walls:#", route.OptWalls, "#"}, {"size:5x5", route.OptSize, "5x5"},
	}
	chess := []typedOption{{"all", "all", "true"}, {"Safe:yes", "safe", "true"}}
	mazes := []string{mazeExample, flatMaze, "```\n" + mazeExample + "\n```"}
	cases := []struct {
		command string
		options []typedOption
		puzzles []string
	}{
		{"maze", maze, mazes},
		{"next", append(maze[1:], typedOption{"at:1,4", route.OptAt, "1,4"}), mazes},
		{"check", maze, mazes},
		{"challenge", append(maze[:2:2], typedOption{"hours:48", route.OptHours, "48"}), mazes},
		{"queen", chess, []string{chessFEN, "white rook a1, black pawn a7, black queen h8"}},
	}
	w, random := newWorld(t, bottest.SQLite(t)), rand.New(rand.NewPCG(1, 2))
	for i := range 150 {
		c := cases[i%len(cases)]
		puzzle := c.puzzles[random.IntN(len(c.puzzles))]
		apart, text := route.Values{route.OptPuzzle: puzzle}, puzzle
		for _, option := range c.options {
			gap := []string{" ", "\n", "\r\n\r\n"}[random.IntN(3)]
			switch random.IntN(3) {
			case 0:
				continue
			case 1:
				text = option.text + gap + text
			case 2:
				text += gap + option.text
			}
			apart[option.name] = option.value
		}
		field, line := route.Values{route.OptPuzzle: text}, c.command+" "+text
		if c.command == "check" {
			apart[route.OptAnswer], field[route.OptAnswer], line = "7", "7", "check 7\n"+text
		}
		actions := []chat.Action{chat.Typed{Line: line}, chat.Said{Text: "/" + line}, chat.Invoked{Command: c.command, Options: field}}
		if c.command != "challenge" {
			file := []chat.Attachment{attachment("puzzle.txt", []byte(text))}
			actions = append(actions, chat.Invoked{Command: c.command, Options: route.Values{route.OptAnswer: field[route.OptAnswer]}, Files: file})
		}
		action := actions[random.IntN(len(actions))]
		reply := func(who string, action chat.Action) string {
			who += strings.Repeat("x", i)
			w.wait(0)
			return w.member(who).in(chat.ServerID(who), chat.ChannelID(who)).act(action, nil).String()
		}
		if want, got := reply("ana", chat.Invoked{Command: c.command, Options: apart}), reply("bob", action); got != want {
			t.Fatalf("%T %q:\n%s\nwant:\n%s", action, line, got, want)
		}
	}
}

func TestOptionIsObeyedOrRefused(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	for _, c := range [][2]string{
		{"challenge S..#/..../#..G hours:48", "48 hours"},
		{"challenge S.../.#../...G by:rolls hours: 3.", "3 hours"},
		{"challenge hours:2 S..G hours:3", givenTwice},
		{"challenge @bob S..G @cy", givenTwice},
		{"challenge S..G hours:soon", "hours: cannot be"},
		{"maze by:rolls S..G by:distance", givenTwice},
		{"maze start:0,1 S..G start:0,2", givenTwice},
		{"maze hole hole start:[0,1] S..G hole start:0,1", "into the hole"},
		{"maze S..G, please do it (by:rolls)", "fewest rolls"},
		{"maze S.G. hole please", "into the hole"},
		{"maze S..G by:steps", "by: cannot be"},
		{"maze S..G hole:maybe", "hole: cannot be"},
		{"maze S..G hours:48", "hours: is for challenge"},
		{"maze level:hard S..G", "level: is for daily setup, play and race start"},
		{"maze S..G\nnote,by:rolls", "among the puzzle's text"},
		{"next by:distance S..G", "always counts rolls"},
		{"queen " + chessFEN + " walls:0", "for mazes"},
		{"queen " + chessFEN + " size:4x4", "for mazes"},
		{"queen all rook a1, black pawn a7, black queen h8", "every black piece"},
		{"check R hole\nS.G.", "Optimal"},
		{"check R by:rolls", "with its own rules"},
		{"check R hole puzzle:#1", "with its own rules"},
		{"check R\nL by:rolls", "with its own rules"},
		{"check R #77", "#77"},
		{"check R hours:2", "hours: is for challenge"},
		{"daily setup zone:New York hours:2", "don't understand “hours:2”"},
		{"daily setup zone:", "zone: has no value"},
		{"leaderboard ever", "Its option is period:today,"},
	} {
		who := c[0]
		if got := w.member(who).in(chat.ServerID(strings.Map(lettersOnly, who)), "general").types(c[0]).String(); !strings.Contains(got, c[1]) {
			t.Errorf("%q: %q is not in:\n%s", c[0], c[1], got)
		}
	}
}

func lettersOnly(r rune) rune { return min(max(r, 'a'), 'z') }

func TestOptionsByEveryRoute(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	ana, bob := w.member("ana"), w.member("bob")
	file := func(text string) chat.Attachment { return attachment("maze.txt", []byte(text)) }

	ana.types("challenge S..#/..../#..G @bob")
	w.wait(0)
	if round, _ := ana.latest(); round.Invited.Name != "bob" {
		t.Errorf("invited %q", round.Invited.Name)
	}
	ana.types("challenge")
	ana.submits(route.Values{route.OptPuzzle: "S....G\nhours:5"}).says("5 hours")
	ana.types("challenge", file("S..G\nhours:5")).says("hours: is in the file")
	ana.types("maze by:rolls", file("by:distance\nS..G")).says(givenTwice)
	ana.types("maze this one, by:rolls please", file("S..G")).says("fewest rolls")
	ana.types("maze by:rolls")
	ana.submits(route.Values{route.OptPuzzle: "S..G by:distance"}).says(givenTwice)
	ana.types("maze safe")
	ana.submits(route.Values{route.OptPuzzle: "S..G"}).says("for chess")

	bob.act(chat.Picked{Action: "solve", Text: "S.G. hole"}, nil).says("into the hole")
	bob.presses("Check an answer")
	bob.submits(route.Values{route.OptAnswer: "R by:rolls"}).says("with its own rules")
	bob.act(chat.Invoked{Command: "check", Options: route.Values{route.OptAnswer: "R puzzle:S..G"}}, nil).says("Optimal")
	bob.act(chat.Invoked{Command: "check", Options: route.Values{route.OptPuzzle: "S..G answer:R"}}, nil).says("Optimal")
	bob.act(chat.Invoked{Command: "challenge", Options: route.Values{route.OptPuzzle: "S..G <@123>"}}, nil).says("which friend")
}

func TestProseSetsNoOption(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	for _, text := range []string{
		"all right, try this: " + chessFEN, "All of us failed\n" + chessFEN, "all I have is " + chessFEN,
		"all white pieces are here\n" + chessFEN, "all 3 friends failed " + chessFEN, chessFEN + " that's all",
		"safe to say this is hard " + chessFEN, "S..G\nG = hole", "S..G\nS ball, G hole",
		"Level: hard\nMade by: ana\nS..G\nTime: 5 ms", "S..G level:3",
	} {
		w.member(text).act(chat.Said{Text: text}, nil).says("Rule: ").hides("every black", "attacked", "into the hole")
	}
	for _, text := range []string{"0 0 0\n0 0 0\n1-indexed\nstart:1,1 goal:1,3", "0 0 0\n0 0 0\n// start:1,1\nstart = [0,0], goal = [0,2]"} {
		w.member(text).act(chat.Said{Text: text}, nil).says("2 cells in 1 roll")
	}
}

func TestZonesArriveWhole(t *testing.T) {
	t.Parallel()
	for _, zone := range []string{"UTC+2", "GMT -3:30", "UTC-3:30", "GMT + 5:45", "New York"} {
		for _, others := range [][]string{{"", ""}, {"time:6:30 pm", "hard"}, {"quiet", "days:mon, wed"}} {
			line := strings.Join(slices.Insert(others, 1, "zone:"+zone), " ")
			if args, err := unwired().ReadLine("daily setup "+line, nil); err != nil || args.Raw("zone") != zone {
				t.Errorf("%q: zone %q, %v", line, args.Raw("zone"), err)
			}
		}
	}
}
