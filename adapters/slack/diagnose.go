package slack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	sdk "github.com/slack-go/slack"
	"golang.org/x/sync/errgroup"

	"github.com/rollbot/rollbot/adapters/internal/httpx"
	"github.com/rollbot/rollbot/bot/chat"
)

const networkAdvice = "Check the network, and SLACK_API_URL if it is set."

// Diagnose checks the settings, and each workspace's token, scopes and daily
// channels. It posts and stores nothing, and needs no [Adapter.Run].
func (a *Adapter) Diagnose(ctx context.Context, dailies []chat.Place) []chat.Finding {
	dailies = slices.DeleteFunc(slices.Clone(dailies), func(p chat.Place) bool { return p.Platform != platformID })
	findings := []chat.Finding{a.checkTransport(ctx)}
	if a.oauth != nil {
		return slices.Concat(findings, []chat.Finding{a.checkClient(ctx)}, a.checkInstallations(ctx, dailies))
	}
	return append(a.fixed.diagnose(ctx, "Slack", botTokenAdvice, scopesAdvice, dailies), findings...)
}

// checkClient offers a code that cannot be right, to hear whether Slack objects to the rest.
func (a *Adapter) checkClient(ctx context.Context) chat.Finding {
	const subject = "Slack client id and secret"
	switch _, err := a.exchange(ctx, "doctor"); {
	case refusesClient(err):
		return chat.Finding{Subject: subject, Detail: "refused: " + errorCode(err), Advice: clientAdvice}
	case errorCode(err) == "":
		return tokenFinding(subject, cmp.Or(err, errUnconfirmed), clientAdvice)
	}
	return chat.Finding{Subject: subject, Detail: "not refused; only an install, at " + a.oauth.installURL() + ", can prove them right"}
}

func (a *Adapter) checkInstallations(ctx context.Context, dailies []chat.Place) []chat.Finding {
	const subject = "Slack workspaces"
	var stored []chat.Installation
	var err error
	if a.installations != nil {
		stored, err = a.installations.All(ctx)
	}
	switch {
	case err != nil:
		return []chat.Finding{{Subject: subject, Detail: "not checked: " + err.Error(), Advice: "Put the store right first."}}
	case !a.oauth.key.fits(stored):
		return []chat.Finding{{Subject: subject, Detail: errWrongKey.Error(), Advice: wrongKeyAdvice + "."}}
	}
	dailiesIn := map[chat.ServerID][]chat.Place{}
	for _, installation := range stored {
		dailiesIn[installation.Server] = nil
	}
	for _, place := range dailies {
		dailiesIn[place.Server] = append(dailiesIn[place.Server], place)
	}
	reinstall := "Somebody in that workspace must install the app at " + a.oauth.installURL()
	findings := make([][]chat.Finding, len(dailiesIn))
	var checking errgroup.Group
	checking.SetLimit(workspacesAtOnce)
	for i, id := range slices.Sorted(maps.Keys(dailiesIn)) {
		checking.Go(func() error {
			findings[i] = a.workspace(id).diagnose(ctx, "Slack "+string(id), reinstall, reinstall, dailiesIn[id])
			return nil
		})
	}
	_ = checking.Wait() // The failures are findings.
	failures := slices.DeleteFunc(slices.Concat(findings...), func(f chat.Finding) bool { return f.Advice == "" })
	detail := fmt.Sprint(len(stored), " found in the store; each token, its scopes and its daily channels were checked")
	return append([]chat.Finding{{Subject: subject, Detail: detail}}, failures...)
}

func (w *workspace) diagnose(ctx context.Context, name, tokenFix, scopesFix string, dailies []chat.Place) []chat.Finding {
	auth, err := w.authTest(ctx)
	if err != nil {
		return []chat.Finding{tokenFinding(name+" bot token", err, tokenFix)}
	}
	findings := []chat.Finding{
		{Subject: name + " bot token", Detail: fmt.Sprintf("signed in as %s in %q", auth.User, auth.Team)},
		checkScopes(name+" scopes", auth.Header.Get("X-OAuth-Scopes"), scopesFix),
	}
	for _, place := range dailies {
		findings = append(findings, w.checkChannel(ctx, name, place, chat.ServerID(auth.TeamID), scopesFix))
	}
	return findings
}

func tokenFinding(subject string, err error, fix string) chat.Finding {
	switch {
	case refusesToken(err):
		return chat.Finding{Subject: subject, Detail: "refused: " + errorCode(err), Advice: fix}
	case errors.Is(err, chat.ErrNotInstalled):
		return chat.Finding{Subject: subject, Detail: "there is none, so its dailies cannot be posted", Advice: fix}
	case errors.Is(err, errWrongKey):
		return chat.Finding{Subject: subject, Detail: "TOKEN_KEY does not decrypt it", Advice: fix}
	}
	return chat.Finding{Subject: subject, Detail: "not checked: " + httpx.Redact(err).Error(), Advice: networkAdvice}
}

func (a *Adapter) checkTransport(ctx context.Context) chat.Finding {
	if !a.config.socketMode() {
		return chat.Finding{Subject: "Slack signing secret", Detail: "set; only a request from Slack can prove it right"}
	}
	// The address is not dialled: a socket would take requests from a running bot.
	const subject = "Slack app token"
	if _, address, err := a.appAPI(sdk.OptionHTTPClient(a.client)).StartSocketModeContext(ctx); err != nil || address == "" {
		return tokenFinding(subject, cmp.Or(err, errUnconfirmed), appTokenAdvice)
	}
	return chat.Finding{Subject: subject, Detail: "may open a socket"}
}

func checkScopes(subject, header, fix string) chat.Finding {
	if header == "" {
		return chat.Finding{Subject: subject, Detail: "not checked: the reply did not list them"}
	}
	granted := strings.Split(strings.ReplaceAll(header, " ", ""), ",")
	missing := slices.DeleteFunc(slices.Clone(scopes), func(scope string) bool { return slices.Contains(granted, scope) })
	if len(missing) == 0 {
		return chat.Finding{Subject: subject, Detail: fmt.Sprintf("all %d granted", len(scopes))}
	}
	detail := "missing " + strings.Join(missing, ", ")
	if slices.ContainsFunc(missing, func(scope string) bool { return !strings.HasPrefix(scope, "mpim:") }) {
		return chat.Finding{Subject: subject, Detail: detail, Advice: fix}
	}
	// A daily that needs them fails its own check.
	return chat.Finding{Subject: subject, Detail: detail + ", which only a daily in a group conversation needs"}
}

func (w *workspace) checkChannel(ctx context.Context, name string, place chat.Place, id chat.ServerID, scopesFix string) chat.Finding {
	finding := chat.Finding{Subject: name + " channel " + string(place.Channel)}
	if place.Server != id {
		finding.Detail = "its daily was set up in another workspace, " + string(place.Server)
		finding.Advice = "Use that workspace's tokens, or set the daily up again in this one."
		return finding
	}
	err := w.probeChannel(ctx, string(place.Channel))
	if err == nil {
		finding.Detail = "the bot is a member"
		return finding
	}
	finding.Detail, finding.Advice = "not checked: "+err.Error(), networkAdvice
	if failure, ok := errors.AsType[*chat.PostError](postFailure(err)); ok {
		switch {
		case errorCode(err) == "missing_scope":
			finding.Detail, finding.Advice = failure.Cause, scopesFix
		case failure.Failure == chat.Denied || failure.Failure == chat.ChannelGone:
			finding.Detail, finding.Advice = failure.Cause, failure.Advice
		}
	}
	return finding
}

// probeChannel fails as a post to the channel would. It reads no history, which
// may be limited to a call a minute, and which the scopes have been checked for.
func (w *workspace) probeChannel(ctx context.Context, channel string) error {
	if isDirect(channel) {
		return nil // The bot is always in its own.
	}
	switch info, err := w.channelInfo(ctx, channel); {
	case err != nil:
		return err
	case info.IsArchived:
		return sdk.SlackErrorResponse{Err: "is_archived"}
	case !info.IsMember && !info.IsMpIM:
		return sdk.SlackErrorResponse{Err: "not_in_channel"}
	}
	return nil
}
