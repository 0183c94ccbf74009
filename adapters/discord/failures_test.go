package discord

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/adapters/discord/discordtest"
	"github.com/rollbot/rollbot/adapters/discord/internal/rest"
	"github.com/rollbot/rollbot/bot/chat"
)

var thread = adaptertest.Seat{User: "ada", Channel: "lobby/puzzles"}

func (r *rig) wantFailure(err error, want chat.Failure, fix string) (wait time.Duration) {
	r.Helper()
	failure, ok := errors.AsType[*chat.PostError](err)
	if !ok || failure.Failure != want || !strings.Contains(failure.Advice, fix) {
		r.Fatalf("got %#v, want failure %d with %q in its fix", err, want, fix)
	}
	return failure.Wait
}

func TestSoundChannelIsNotBlamed(t *testing.T) {
	r := newRig(t, byGateway)
	unverifiable := []int{200000, 400001} // no look shows AutoMod or a limit on uploads
	contentFaults := []int{20009, 30015, 40005, 50006, 50035, 50045, 50046, 50110, 50123, 240000}
	for _, fault := range discordtest.ErrorCodes() {
		r.discord.Fail(discordtest.Posts, fault)
		_, err := r.post(r.daily())
		failure, certain := errors.AsType[*chat.PostError](err)
		want := []chat.Failure{chat.TryLater, chat.RateLimited}
		if slices.Contains(unverifiable, fault.Code) {
			want = []chat.Failure{chat.Denied}
		} else if slices.Contains(contentFaults, fault.Code) {
			want = []chat.Failure{chat.Rejected}
		}
		if certain != (fault.Status < http.StatusInternalServerError) || certain && !slices.Contains(want, failure.Failure) {
			t.Errorf("code %d gave %#v", fault.Code, err)
		}
	}
}

func TestBanHoldsEveryRoute(t *testing.T) {
	for _, ban := range []discordtest.Ban{discordtest.PageBan, discordtest.JSONBan} {
		for header, want := range map[time.Duration]time.Duration{time.Hour: time.Hour, 0: 5 * time.Minute} {
			r := newRig(t, byGateway)
			r.discord.Fail(discordtest.Posts, discordtest.Fault{Ban: ban, Wait: header})
			_, posted := r.post(r.daily())
			_, found := r.find(r.daily())
			for _, err := range []error{posted, found} {
				if wait := r.wantFailure(err, chat.RateLimited, ""); wait.Round(time.Minute) != want {
					t.Errorf("ban %d: told to wait %v, want %v", ban, wait, want)
				}
			}
			if err := r.api.Do(t.Context(), rest.Call{Method: http.MethodGet, Path: "/gateway", Priority: rest.Exempt}); !errors.Is(err, rest.ErrRateLimited) {
				t.Errorf("ban %d: an interaction's route gave %v", ban, err)
			}
		}
	}
}

func TestEditInAnArchivedThreadAsksForANewPost(t *testing.T) {
	r := newRig(t, byGateway)
	post := r.daily()
	post.Place = r.discord.Place(thread)
	id, err := r.post(post)
	r.must(err)
	r.discord.Archive(thread)
	r.wantFailure(r.Platform().Poster.Edit(t.Context(), id, post), chat.MessageGone, "")
	post.Key += "-anew"
	_, err = r.post(post)
	r.must(err)
}

func TestNonceOfADeletedPostIsWaitedOut(t *testing.T) {
	r := newRig(t, byGateway)
	id, err := r.post(r.daily())
	r.must(err)
	r.discord.DeleteMessage(lobby, id)
	_, err = r.post(r.daily())
	r.wantFailure(err, chat.TryLater, "")
	r.discord.ForgetNonces()
	_, err = r.post(r.daily())
	r.must(err)
}

func TestPostAndDoctorGiveTheFixThatWorks(t *testing.T) {
	for fix, test := range map[string]struct {
		seat  adaptertest.Seat
		fault func(*discordtest.Server)
		want  chat.Failure
	}{
		"mention me":   {thread, func(s *discordtest.Server) { s.Deny(lobby, discordtest.ViewChannel) }, chat.Denied},
		"Unlock":       {thread, func(s *discordtest.Server) { s.Lock(thread) }, chat.ChannelGone},
		"timeout":      {lobby, func(s *discordtest.Server) { s.TimeOut("", time.Hour) }, chat.Denied},
		"text channel": {lobby, func(s *discordtest.Server) { s.SetType(lobby, discordtest.ForumChannel) }, chat.ChannelGone},
	} {
		t.Run(fix, func(t *testing.T) {
			r := newRig(t, byGateway)
			post := r.daily()
			post.Place = r.discord.Place(test.seat)
			test.fault(r.discord)
			_, err := r.post(post)
			r.wantFailure(err, test.want, fix)
			if finding := r.channelFinding(post.Place); !strings.Contains(finding.Advice, fix) {
				t.Errorf("the doctor found %+v", finding)
			}
		})
	}
}

func (r *rig) channelFinding(place chat.Place) chat.Finding {
	findings := r.Diagnose(r.Context(), []chat.Place{place})
	return findings[len(findings)-1]
}

func TestVoiceChannelsHistoryNeedsConnect(t *testing.T) {
	r := newRig(t, byGateway)
	r.discord.SetType(lobby, discordtest.VoiceChannel)
	r.discord.Deny(lobby, discordtest.Connect)
	_, err := r.find(r.daily())
	r.wantFailure(err, chat.Denied, "Connect")
	if finding := r.channelFinding(r.daily().Place); !strings.Contains(finding.Advice, "Connect") {
		t.Errorf("the doctor found %+v", finding)
	}
}

func TestDirectPost(t *testing.T) {
	r := newRig(t, byGateway)
	post := r.daily()
	post.To = discordtest.UserID("ada")
	r.discord.DeleteChannel(lobby)

	r.discord.Fail(discordtest.Directs, discordtest.Fault{Status: http.StatusBadGateway})
	_, err := r.post(post)
	r.wantFailure(err, chat.TryLater, "")
	r.discord.Fail(discordtest.Posts, discordtest.Fault{Status: http.StatusForbidden, Code: 50007})
	_, err = r.post(post)
	r.wantFailure(err, chat.Denied, "privacy")

	id, err := r.post(post)
	if got, want := r.texts(adaptertest.Seat{User: "ada"}), dailyText+"\n@"+string(post.Place.Channel); err != nil || got != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if found, err := r.find(post); found != id || err != nil {
		t.Errorf("found %q, %v; want %q", found, err, id)
	}
}

func TestFindKnowsAPostByItsFirstButton(t *testing.T) {
	r := newRig(t, byGateway)
	post := r.daily()
	post.Message = saying("Daily #7", chat.Button{ID: "play:monday", Label: "Play"})
	id, err := r.post(post)
	r.must(err)
	for button, want := range map[chat.ButtonID]chat.MessageID{"play:monday": id, "play:tuesday": ""} {
		post.Message = saying("Daily #5", chat.Button{ID: button, Label: "Play"})
		if found, err := r.find(post); found != want || err != nil {
			t.Errorf("%s: found %q, %v; want %q", button, found, err, want)
		}
	}
}

func TestDoctorChecksTheInstallationPage(t *testing.T) {
	const sound = `"0": {"oauth2_install_params": {"scopes": ["bot", "applications.commands"], "permissions": "8"}}`
	for config, wrong := range map[string]bool{
		`{` + sound + `}`: false,
		`{"0": {}}`:       false, // there is no Add App
		`{"0": {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}}`:        true,
		`{"0": {"oauth2_install_params": {"scopes": ["applications.commands", "bot"], "permissions": "0"}}}`: true,
		`{` + sound + `, "1": {"oauth2_install_params": {"scopes": ["applications.commands"]}}}`:             false,
		`{` + sound + `, "1": {"oauth2_install_params": {"scopes": []}}}`:                                    true,
		`{"0": {}, "1": {}}`: false,
		`{"1": {}}`:          true,
	} {
		r := newRig(t, byGateway)
		r.discord.SetInstallation(config)
		findings := r.Diagnose(t.Context(), nil)
		if slices.ContainsFunc(findings, func(f chat.Finding) bool { return strings.Contains(f.Advice, "Installation page") }) != wrong {
			t.Errorf("%s: got %+v", config, findings)
		}
	}
}
