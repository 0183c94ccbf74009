package discord

import (
	"strings"
	"testing"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/adapters/discord/discordtest"
	"github.com/rollbot/rollbot/bot/chat"
)

func TestDiagnoseOfASoundSetUp(t *testing.T) {
	onBoth(t, func(t *testing.T, via transport) {
		r := newRig(t, via).start(replying(nil))
		direct := r.discord.Place(adaptertest.Seat{User: "ada"})
		findings := r.Diagnose(t.Context(), []chat.Place{r.discord.Place(lobby), direct, {Platform: "slack", Channel: "C1"}})
		if len(findings) != 7 || r.discord.Stats().Calls[discordtest.Posts] > 0 {
			t.Errorf("got %+v", findings)
		}
		for _, finding := range findings {
			if finding.Advice != "" || finding.Detail == "" || strings.Contains(finding.Detail, "next start") {
				t.Errorf("got %+v", finding)
			}
		}
	})
}

func TestThreadTakesItsChannelsPermissions(t *testing.T) {
	r := newRig(t, byGateway)
	post := r.daily()
	post.Place = r.discord.Place(adaptertest.Seat{Channel: lobby.Channel + "/puzzles"})
	for denied, works := range map[discordtest.Permission]bool{discordtest.SendMessages: true, discordtest.SendMessagesInThreads: false} {
		r.discord.Deny(lobby, denied)
		_, err := r.post(post)
		finding := r.channelFinding(post.Place)
		if (err == nil) != works || strings.Contains(finding.Advice, "Send Messages in Threads") == works {
			t.Errorf("without %v, posting gave %v and the finding is %+v", denied, err, finding)
		}
	}
}

func TestDiagnoseSaysTheFix(t *testing.T) {
	for fix, fault := range map[string]func(*rig){
		"Reset Token":                              func(r *rig) { r.discord.RevokeToken() },
		"DISCORD_API_URL":                          func(r *rig) { r.discord.Fail(discordtest.Other, discordtest.Fault{Status: 503}) },
		"Clear that URL":                           func(r *rig) { r.publicKey = nil },
		"Copy the Public Key":                      func(r *rig) { r.publicKey[0]++ },
		"/discord/interactions":                    func(r *rig) { r.discord.DeliverTo() },
		"Invite the bot with":                      func(r *rig) { r.guildID = "5" },
		"Allow Attach Files, Read Message History": func(r *rig) { r.discord.Deny(lobby, discordtest.AttachFiles|discordtest.ReadMessageHistory) },
		"View Channel":                             func(r *rig) { r.discord.Deny(lobby, discordtest.ViewChannel) },
		"another channel":                          func(r *rig) { r.discord.DeleteChannel(lobby) },
		"can invite me":                            func(r *rig) { r.discord.RemoveBot(lobby.Server) },
	} {
		r := newRig(t, byHTTP)
		r.discord.DeliverTo(r.discord.APIURL()) // nothing is delivered
		fault(r)
		var fixes []string
		for _, finding := range r.Diagnose(t.Context(), []chat.Place{r.discord.Place(lobby)}) {
			r.wantNoSecret(finding.Detail)
			if finding.Advice != "" {
				fixes = append(fixes, finding.Advice)
			}
		}
		if len(fixes) != 1 || !strings.Contains(fixes[0], fix) {
			t.Errorf("got fixes %q, want one with %q", fixes, fix)
		}
	}
}
