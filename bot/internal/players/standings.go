// Package players has the commands about people: their standings, settings and data.
package players

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/button"
	"github.com/rollbot/rollbot/bot/internal/calendar"
	"github.com/rollbot/rollbot/bot/internal/ranking"
	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
	"github.com/rollbot/rollbot/solver/english"
)

const (
	placesPerPage = 10
	buttonsPerRow = 5
)

var periodTitles = map[calendar.Period]string{
	calendar.Today: "today", calendar.Week: "this week", calendar.Month: "this month", calendar.AllTime: "all time",
	calendar.LastWeek: "last week", calendar.LastMonth: "last month",
}

const optPeriod chat.OptionName = "period"

// Standings is /leaderboard and /stats.
type Standings struct {
	Store   *store.Store
	Ranking ranking.Ranking
}

// Register adds the feature to a registry.
func (f Standings) Register(r *route.Registry) {
	r.Add(
		route.Command{
			Name: "leaderboard", Summary: "See who leads this channel's dailies", NeedsMembership: true,
			Options:  []chat.Option{{Name: optPeriod, Summary: "Which days; this week if left out", Choices: route.Choices(calendar.Periods())}},
			Audience: chat.Public, Run: f.leaderboard,
		},
		route.Command{
			Name: "stats", Summary: "See a player's record in this channel", NeedsMembership: true,
			Options: []chat.Option{route.FriendOption}, Run: f.stats,
		},
	)
	route.OnButton(r, route.NeedingMembership(f.showPage))
}

func (f Standings) leaderboard(ctx context.Context, c *route.Call, args route.Args) error {
	return f.showPage(ctx, c, button.Page{Period: calendar.Period(cmp.Or(args.Text(optPeriod), calendar.Week.String()))})
}

func (f Standings) showPage(ctx context.Context, c *route.Call, b button.Page) error {
	period, page := b.Period, b.Number
	if !slices.Contains(calendar.Periods(), period) {
		return route.ErrOutdated
	}
	d, err := f.Store.Daily(ctx, c.Channel)
	if errors.Is(err, store.ErrNotFound) {
		return route.Refuse(view.NoDaily(c.Surface))
	} else if err != nil {
		return err
	}
	standings, err := f.Ranking.Standings(ctx, c.Channel, period, calendar.DateOf(c.Now(), calendar.ZoneOrUTC(d.Zone)))
	if err != nil {
		return err
	}
	pages := max(1, (len(standings)+placesPerPage-1)/placesPerPage)
	page = min(page, pages-1)
	heading := ""
	if pages > 1 {
		heading = fmt.Sprintf(" · page %d of %d", page+1, pages)
	}
	message := chat.Message{Body: []chat.Block{view.Lead("Leaderboard, "+periodTitles[period], heading)}}
	if len(standings) == 0 && period != period.Length() {
		message.Body = append(message.Body, view.Say("Nobody scored."))
	} else if len(standings) == 0 {
		message.Body = append(message.Body, view.Say("Nobody has scored yet."))
	}
	for i, player := range standings {
		if i/placesPerPage == page || player.Player == c.Player {
			line := view.Say("%s %s: %s from %s%s", ordinal(player.Rank), view.Someone(player.Name),
				english.Count(player.Points, "point"), english.Count(player.Solved, "puzzle"), view.CleanSolves(player.Clean))
			if player.Player == c.Player {
				line[0].Style = chat.Bold
			}
			message.Body = append(message.Body, line)
		}
	}
	message.Buttons = leaderboardButtons(c, period, page, pages)
	return c.Send(ctx, c.Audience(), message)
}

func leaderboardButtons(c *route.Call, shown calendar.Period, page, pages int) [][]chat.Button {
	to := func(period calendar.Period, page int) button.Value {
		v := &button.Page{Period: period, Number: page}
		if c.Audience() == chat.Public {
			return v
		}
		return button.Replacing(v, c.Surface)
	}
	var buttons []chat.Button
	if page > 0 {
		buttons = append(buttons, button.Keyed("Previous", 'b', to(shown, page-1)))
	}
	if page < pages-1 {
		buttons = append(buttons, button.Keyed("Next", 'n', to(shown, page+1)))
	}
	for _, period := range calendar.Periods() {
		if period != shown {
			buttons = append(buttons, button.New(english.Capitalise(periodTitles[period]), to(period, 0)))
		}
	}
	return slices.Collect(slices.Chunk(buttons, buttonsPerRow))
}

func ordinal(n int) string {
	suffix := "th"
	if units := n % 10; units >= 1 && units <= 3 && n/10%10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[units-1]
	}
	return fmt.Sprint(n, suffix)
}

func (f Standings) stats(ctx context.Context, c *route.Call, args route.Args) error {
	friend, err := args.Mention(route.OptFriend)
	if err != nil {
		return err
	}
	who := cmp.Or(c.PersonOf(friend), c.Person())
	record, recordErr := f.Store.Record(ctx, c.Channel, who.Player)
	results, outingsErr := f.Store.History(ctx, c.Channel, who.Player, c.Now())
	races, racesErr := f.Store.RaceRecord(ctx, c.Channel, who.Player, c.Now())
	standings, err := f.Ranking.Standings(ctx, c.Channel, calendar.AllTime, 0)
	if err := errors.Join(recordErr, racesErr, outingsErr, err); err != nil {
		return err
	}

	body := []chat.Block{view.Lead(view.Someone(who.Name)+"'s record", " in this channel")}
	switch {
	case record.Tried == 0:
		body = append(body, view.Say("No daily puzzle solved yet."))
	case record.Solved == 0:
		body = append(body, view.Say("Tried %s, and solved none yet.", english.Count(record.Tried, "daily puzzle")))
	default:
		current, longest := calendar.Streaks(results)
		rank := "not ranked"
		if i := slices.IndexFunc(standings, func(s store.Standing) bool { return s.Player == who.Player }); i >= 0 {
			rank = ordinal(standings[i].Rank) + " of " + english.Count(len(standings), "player")
		}
		body = append(body,
			view.Say("%s, %s.", english.Count(record.Points, "point"), rank),
			view.Say("Solved %d of %s, %d at par%s, with %s.", record.Solved, english.Count(len(results), "daily puzzle"),
				record.Pars, view.CleanSolves(record.Clean), english.Count(record.Hints, "hint")),
			view.Say("Streak: %d. Longest: %d.", current, longest))
	}
	if record.Challenges > 0 {
		body = append(body, view.Say("Solved %s.", english.Count(record.Challenges, "challenge")))
	}
	if races.Played > 0 {
		body = append(body, view.Say("Won %d of %s in %s.", races.Won, english.Count(races.Played, "round"), english.Count(races.Races, "race")))
	}
	if record.Practice > 0 {
		body = append(body, view.Say("Solved %s.", english.Count(record.Practice, "practice puzzle")))
	}
	return c.Tell(ctx, chat.Private, body...)
}
