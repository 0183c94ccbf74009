package bot

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rollbot/rollbot/bot/bottest"
	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/store"
)

// testdata/stores holds a store from each released schema, with the buttons
// that its bot had posted. Those files never change.
var newFixture = flag.String("fixture", "", "write a fixture of today's schema, such as testdata/stores/schemaN")

// fixtureTime is when every fixture was left.
var fixtureTime = monday.Add(day + time.Hour)

// fixtureInstallation is the fake Slack's. The adapter's tests have its key, and sign in with it.
var fixtureInstallation = chat.Installation{
	Server: "T0WORKSPACE", Bot: "U0ROLLBOT", At: monday, EncryptedToken: "gIvZguvhtLOLUS4HUm1rXPBKVt6Vv0SjhpwF/XjW4C5B84w6kKZi3d5B+RebQw4=",
}

type postedButton struct {
	User  string        `json:"user"`
	Label string        `json:"label"`
	ID    chat.ButtonID `json:"id"`
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryReleasedStoreOpensWhole(t *testing.T) {
	t.Parallel()
	if *newFixture != "" {
		writeFixture(t, *newFixture)
	}
	fixtures, _ := filepath.Glob("testdata/stores/*.sqlite")
	if len(fixtures) == 0 {
		t.Fatal("no fixtures")
	}
	for _, fixture := range fixtures {
		for name, move := range map[string]func(t *testing.T, old string) string{
			"in place": func(_ *testing.T, old string) string { return old },
			"restored from a backup": func(t *testing.T, old string) string {
				backup, restored := bottest.SQLite(t), bottest.SQLite(t)
				must(t, Backup(t.Context(), old, backup))
				must(t, Restore(t.Context(), backup, restored))
				return restored
			},
			"copied to PostgreSQL": func(t *testing.T, old string) string {
				target := bottest.Postgres(t)
				must(t, newWorld(t, old).bot.Close()) // migrates it
				must(t, Copy(t.Context(), old, target))
				if Copy(t.Context(), old, target) == nil {
					t.Error("copied into a store that is not empty")
				}
				return target
			},
		} {
			t.Run(filepath.Base(fixture)+" "+name, func(t *testing.T) {
				t.Parallel()
				data, err := os.ReadFile(fixture)
				live := bottest.SQLite(t)
				must(t, err)
				must(t, os.WriteFile(live, data, 0o600))
				if findings, dailies := Diagnose(t.Context(), live); findings[0].Advice != "" || len(dailies) != 1 {
					t.Errorf("before its migration, the doctor found %v and %v", findings, dailies)
				}
				w := newWorld(t, move(t, live))
				w.setClock(fixtureTime)
				if filepath.Base(fixture) >= "schema3" {
					checkRace(w)
				}
				if filepath.Base(fixture) >= "schema4" {
					checkInstallation(w)
				}
				checkFixture(w, strings.TrimSuffix(fixture, ".sqlite")+".json")
			})
		}
	}
}

// writeFixture holds a conversation that leaves a row in every table.
func writeFixture(t *testing.T, name string) {
	url := bottest.SQLite(t)
	w := newWorld(t, url)
	ana, bob, cy := w.member("ana"), w.member("bob"), w.member("cy")
	ana.types(easyDaily + " zone:Europe/Berlin days:mon-fri role:@@solvers")
	ana.makesPar()
	bob.makesPar()
	w.wait(day)
	bob.makesPar()
	w.wait(0)
	must(t, w.bot.prepareAll(t.Context()))
	ana.types("queen 1 1 8 8 2 3")
	ana.types("queen all safe 8/7p/6k1/8/2r5/8/5p2/3N4")
	ana.types("maze #.##.S/.....#/##..G./#A....")
	ana.types("next hole +---+---+\n| S     |\n+---+   +\n| G     |\n+---+---+")
	ana.types("check L puzzle:S.G")
	ana.types("settings picture")
	ana.types("challenge @bob " + exampleLine)
	cy.presses("Hint")
	cy.presses("Take the hint")
	cy.types("mydata delete")
	cy.presses("Yes, delete it all")
	bob.presses("Hint")
	bob.presses("Take the hint")
	bob.presses("Left")
	ana.in("gone", "general").act(chat.Removed{}, nil)
	delivered := ana.request(chat.Typed{Line: "leaderboard"})
	delivered.Delivery = "event"
	w.bot.Handle(t.Context(), delivered, &reply{t: t, from: ana})

	var buttons []postedButton
	for _, message := range w.messages {
		for _, button := range controlsOf(message.Message) {
			if message.only != "cy" {
				buttons = append(buttons, postedButton{message.only, button.Label, button.ID})
			}
		}
	}
	// The buttons of another channel are not listed.
	ed := w.member("ed").in(ana.place.Server, "races")
	ed.types("play")
	ed.rollsOut()
	w.setClock(fixtureTime.Add(-time.Second))
	ed.types("race start balls easy 2")
	ed.types("check " + ed.leg().longer)
	w.member("ed").types("daily remind time:20:00")
	must(t, w.slackInstallations().Add(t.Context(), fixtureInstallation, "state"))

	listed, err := json.MarshalIndent(buttons, "", "\t")
	must(t, err)
	must(t, Backup(t.Context(), url, name+".sqlite"))
	must(t, os.WriteFile(name+".json", append(listed, '\n'), 0o644))
}

// checkRace checks what schema 1 could not hold.
func checkRace(w *world) {
	ed := w.member("ed")
	ed.types("daily remind").says("20:00")
	ed = ed.in(ed.place.Server, "races")
	ed.types("stats").says("1 practice puzzle")
	w.member("bob").in(ed.place.Server, "races").types("check "+ed.leg().longer).says("ed had", "first")
}

func (w *world) slackInstallations() store.Installations {
	return store.Installations{Store: w.bot.store, Platform: "slack", Now: w.now}
}

func checkInstallation(w *world) {
	got, err := w.slackInstallations().Get(w.t.Context(), fixtureInstallation.Server)
	if got.At = got.At.UTC(); err != nil || got != fixtureInstallation {
		w.t.Errorf("the installation is %v, %v", got, err)
	}
}

func checkFixture(w *world, buttonFile string) {
	ana, bob := w.member("ana"), w.member("bob")
	ana.types("daily status").says("Last post: #2", "Mon, Tue, Wed, Thu, Fri at 09:00 Europe/Berlin", "Kind: maze", "pings a role", "Wed 6 Jan")
	ana.types("leaderboard all").says("1st bob: 6 points from 2 puzzles", "2nd ana: 3 points")
	ana.types("stats @bob").says("2 at par", "Streak: 2.")
	ana.types("compare @bob #1").says("The routes are the same")
	ana.types("settings").says("as pictures")
	bob.types("hint").says("1 cell so far: L", "2 hints")
	bob.types("maze " + exampleLine).says("12 cells")
	w.member("cy").types("check #3 " + parRoute).says("not scored")
	for _, section := range []string{"challenges", "checked_answers", "runs"} {
		if !strings.Contains(string(ana.types("mydata export").Files[0].Data), section) {
			w.t.Errorf("ana's %s are gone", section)
		}
	}

	var buttons []postedButton
	listed, err := os.ReadFile(buttonFile)
	must(w.t, err)
	must(w.t, json.Unmarshal(listed, &buttons))
	for _, button := range buttons {
		presser := w.member(button.User)
		if button.User == "" {
			presser = w.member("di")
		}
		presser.types("settings text") // quicker to draw
		presser.act(chat.Pressed{Button: button.ID}, &shown{only: presser.name}).hides("expired", "don't know", "no longer", "went wrong", "somebody else's")
	}

	w.wait(day)
	for _, owed := range []string{"Results of challenge #3", "Recap of daily puzzle #2", "Daily puzzle #4"} {
		if len(w.posts(owed)) != 1 {
			w.t.Errorf("%s is not among the posts: %s", owed, w.headings())
		}
	}
}
