package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/adapters/discord/discordtest"
	"github.com/rollbot/rollbot/bot/chat"
)

var (
	group     = adaptertest.Seat{User: "ada", Server: discordtest.Groups, Channel: "friends"}
	elsewhere = adaptertest.Seat{User: "ada", Server: "elsewhere", Channel: "lobby"}
)

// withUserInstall puts the application on ada's account, and gives her a server without the bot.
func (r *rig) withUserInstall() *rig {
	r.discord.InstallFor("ada")
	r.discord.AddServerWithoutBot(elsewhere.Server)
	return r
}

func TestRequestsSayWhereTheBotIsAGuest(t *testing.T) {
	onBoth(t, func(t *testing.T, via transport) {
		r := newRig(t, via).withUserInstall()
		requests := r.greet()
		thread := adaptertest.Seat{User: "ada", Server: elsewhere.Server, Channel: "lobby/talk"}
		for _, c := range []struct {
			seat           adaptertest.Seat
			denied         discordtest.Permission
			guest, private bool
		}{
			{seat: adaptertest.Seat{User: "ada"}, private: true},
			{seat: lobby, denied: discordtest.UseExternalApps},
			{seat: group, guest: true},
			{seat: elsewhere, guest: true},
			{seat: elsewhere, denied: discordtest.UseExternalApps, guest: true, private: true},
			{seat: elsewhere, denied: discordtest.SendMessages, guest: true, private: true},
			{seat: thread, denied: discordtest.SendMessages, guest: true},
			{seat: thread, denied: discordtest.SendMessagesInThreads, guest: true, private: true},
		} {
			r.discord.DenyMembers(c.seat, c.denied)
			ada := r.user(c.seat)
			ada.Run("help", nil)
			reply, got := ada.Await("Hello"), receive(t, requests)
			if got.Surface.IsGuest() != c.guest || reply.Private != c.private || got.Surface.AlwaysPrivate != (c.guest && c.private) {
				t.Errorf("%+v: got %+v and %+v", c, got.Surface, reply)
			}
			authority, _ := got.Authority(t.Context())
			if direct := c.seat.Channel == ""; direct != (got.Place.Server == "") || direct != (authority == chat.ManagerAuthority) {
				t.Errorf("%+v: got %+v and authority %d", c, got.Place, authority)
			}
		}
	})
}

func TestAPressNeverRewritesASharedMessage(t *testing.T) {
	onBoth(t, func(t *testing.T, via transport) {
		r := newRig(t, via).withUserInstall()
		r.start(replying(func(ctx context.Context, request chat.Request, responder chat.Responder) {
			if _, pressed := request.Action.(chat.Pressed); pressed {
				r.must(responder.Send(ctx, chat.InPlace, saying("For "+request.User.Name)))
			} else {
				r.must(responder.Send(ctx, chat.Public, saying("Shared", chat.Button{ID: "go", Label: "Go"})))
			}
		}))
		for _, seat := range []adaptertest.Seat{group, elsewhere} {
			friend := seat
			friend.User = "bob"
			r.user(seat).Run("help", nil)
			r.user(friend).Press("Go")
			r.awaitTexts(friend, "Shared|For bob")
			r.user(seat).Press("Go")
			r.awaitTexts(seat, "Shared|For ada")
		}
	})
}

// A progress line and three replies are the most that the bot may send.
func TestAGuestKeepsWithinItsFollowUps(t *testing.T) {
	r := newRig(t, byGateway).withUserInstall()
	r.start(replying(func(ctx context.Context, request chat.Request, responder chat.Responder) {
		if _, pressed := request.Action.(chat.Pressed); !pressed {
			r.must(responder.Send(ctx, chat.Private, saying("Board", chat.Button{ID: "go", Label: "Go"})))
			return
		}
		r.must(errors.Join(responder.Defer(ctx, chat.Public), responder.Progress(ctx, "Working"), responder.Progress(ctx, "Still working")))
		for i := range 3 {
			r.must(responder.Send(ctx, chat.Public, saying(fmt.Sprint(i))))
		}
	}))
	r.user(group).Run("help", nil)
	r.user(group).Press("Go")
	r.awaitTexts(group, "Board|0|1|2")
}

func TestTheFakeRefusesASixthFollowUpAndAGuestsPost(t *testing.T) {
	r := newRig(t, byGateway).withUserInstall()
	sent := make(chan int, 1)
	r.start(replying(func(ctx context.Context, _ chat.Request, responder chat.Responder) {
		count := 0
		for count < 10 && responder.Send(ctx, chat.Public, saying("Hello")) == nil {
			count++
		}
		sent <- count
	}))
	r.user(elsewhere).Run("help", nil)
	if count := receive(t, sent); count != 6 || len(r.discord.TakeRejections()) != 1 {
		t.Errorf("sent %d messages, want an answer and five follow-ups", count)
	}
	post := r.daily()
	post.Place = r.discord.Place(group)
	if _, err := r.post(post); err == nil || len(r.discord.TakeRejections()) == 0 {
		t.Errorf("a post in a group gave %v", err)
	}
}

func TestUserInstallMayBeOff(t *testing.T) {
	r := newRig(t, byGateway).withUserInstall()
	r.discord.SetInstallation(`{"0": {}}`)
	r.greet()
	r.user(lobby).Run("help", nil)
	r.awaitTexts(lobby, "Hello")
	if r.discord.Do(group, adaptertest.Command{Name: "help"}) == nil {
		t.Error("a group is offered the commands")
	}

	r.discord.SetInstallation(`{"0": {}, "1": {}}`)
	if findings := fmt.Sprint(r.Diagnose(t.Context(), nil)); !strings.Contains(findings, "the next start registers") {
		t.Errorf("once it is ticked, the findings are %s", findings)
	}
}

func TestADirectPostWithNoSharedServerGivesTheInvite(t *testing.T) {
	r := newRig(t, byGateway).start(replying(nil))
	post := r.daily()
	post.Place = r.discord.Place(adaptertest.Seat{User: "ada"})
	r.discord.Fail(discordtest.Posts, discordtest.Fault{Status: http.StatusForbidden, Code: codeNoSharedServer})
	_, err := r.post(post)
	r.wantFailure(err, chat.Denied, inviteLink(discordtest.ApplicationID))
}
