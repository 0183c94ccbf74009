package discord

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/rollbot/rollbot/adapters/discord/internal/rest"
	"github.com/rollbot/rollbot/bot/chat"
)

// Error codes that discordgo has no name for.
const (
	codeExplicitContent    = 20009
	codeSlowmode           = 20016
	codeAnnouncementEdits  = 20022
	codeChannelWrites      = 20028
	codeServerWrites       = 20029
	codeTooManyAttachments = 30015
	codeOldMessageEdits    = 30046
	codeOpeningDirects     = 40003
	codeRequestTooLarge    = 40005
	codeForumChannel       = 40058
	codeResourceLimited    = 40062
	codeNotTheAuthor       = 50005
	codeEmptyMessage       = 50006
	codeFileTooLarge       = 50045
	codeBadUpload          = 50046
	codeBadFile            = 50110
	codeBadFileType        = 50123
	codeNoSharedServer     = 50278
	codeAutoMod            = 200000
	codeHarmfulLink        = 240000
	codeUploadsLimited     = 400001
)

const waitAdvice = "Try again in a little while."

func rateLimited(wait time.Duration) *chat.PostError {
	return &chat.PostError{Failure: chat.RateLimited, Cause: "Discord asked me to slow down.", Advice: waitAdvice, Wait: wait}
}

func isDirectBlocked(code int) bool {
	return code == discordgo.ErrCodeCannotSendMessagesToThisUser || code == codeNoSharedServer
}

func directBlocked() *chat.PostError {
	return &chat.PostError{Failure: chat.Denied, Cause: "I am not allowed to send you direct messages.", Advice: "Allow them in your privacy settings."}
}

// wasRefused reports whether Discord answered that it did nothing. After a
// time-out or a server's error, it may have done what was asked.
func wasRefused(err error) bool {
	status, _ := rest.Status(err)
	return status >= http.StatusBadRequest && status < http.StatusInternalServerError && status != http.StatusRequestTimeout
}

// classifyWrite is [account.classify] for a post or an edit, which can also be
// refused for what it holds or for whom it is.
func (a *account) classifyWrite(ctx context.Context, post chat.Post, body *payload, err error) error {
	status, code := rest.Status(err)
	if status == http.StatusRequestEntityTooLarge {
		code = codeRequestTooLarge // a proxy's comes without one
	}
	switch code {
	case discordgo.ErrCodeInvalidFormBody, codeEmptyMessage, codeExplicitContent, codeHarmfulLink, codeRequestTooLarge,
		codeTooManyAttachments, codeFileTooLarge, codeBadUpload, codeBadFile, codeBadFileType:
		a.log.Error("a post was rejected", "error", err)
		return &chat.PostError{Failure: chat.Rejected, Cause: "Discord would not take the message.", Advice: "Ask whoever runs me to look in my log."}
	case codeAutoMod:
		return &chat.PostError{Failure: chat.Denied, Cause: "This server's AutoMod blocked my message.", Advice: "Exempt my role from the rule in the server's settings."}
	case codeUploadsLimited:
		return &chat.PostError{Failure: chat.Denied, Cause: "Discord has limited uploads in this server.", Advice: "The server's owner can ask Discord to lift the limit."}
	}
	if post.To != "" && isDirectBlocked(code) {
		return directBlocked()
	}
	if self := a.self.Load(); self != nil && post.Place.Server == "" && code == codeNoSharedServer { // the bot is only on their account
		return &chat.PostError{Failure: chat.Denied, Cause: "I can post here only if we share a server.", Advice: "Invite me to one: " + self.inviteLink()}
	}
	if len(body.files) > 0 {
		return a.classify(ctx, post.Place, toPost|toAttach, err)
	}
	return a.classify(ctx, post.Place, toPost, err)
}

// classify turns a failure that is certain into a [*chat.PostError], and leaves a
// doubtful one as it is. The call that failed needed the given permissions.
func (a *account) classify(ctx context.Context, place chat.Place, needed int64, err error) error {
	if _, notSent := errors.AsType[*rest.NotSentError](err); !notSent && !wasRefused(err) {
		return err
	}
	switch _, code := rest.Status(err); code {
	case discordgo.ErrCodeUnknownChannel, discordgo.ErrCodeUnknownGuild, discordgo.ErrCodeMissingAccess,
		discordgo.ErrCodeMissingPermissions, discordgo.ErrCodeCannotSendMessagesInVoiceChannel, codeForumChannel,
		discordgo.ErrCodePerformedOperationOnArchivedThread, discordgo.ErrCodeThreadIsLocked:
		// These do not say which fix would work, so the channel is inspected.
		if _, blocker := a.inspect(ctx, place, needed); blocker != nil {
			return blocker
		}
	}
	return a.transient(err)
}

// transient classifies a call that did nothing for a reason outside the channel.
func (a *account) transient(err error) *chat.PostError {
	if notSent, ok := errors.AsType[*rest.NotSentError](err); ok && errors.Is(err, rest.ErrRateLimited) {
		return rateLimited(notSent.Wait)
	}
	status, code := rest.Status(err)
	switch code {
	case codeSlowmode, codeAnnouncementEdits, codeChannelWrites, codeServerWrites, codeOldMessageEdits, codeOpeningDirects, codeResourceLimited:
		return rateLimited(time.Minute)
	}
	switch {
	case status == http.StatusUnauthorized:
		return &chat.PostError{Failure: chat.TryLater, Cause: "Discord no longer accepts my token.", Advice: "Ask whoever runs me to set a new DISCORD_TOKEN."}
	case code == 0:
		return &chat.PostError{Failure: chat.TryLater, Cause: "Discord could not be reached.", Advice: waitAdvice}
	}
	a.log.Warn("Discord refused a call for now", "error", err)
	return &chat.PostError{Failure: chat.TryLater, Cause: "Discord refused the message for now.", Advice: waitAdvice}
}

// inspect looks for what keeps the bot from doing something in a channel. If the
// look-up fails, the blocker is a temporary one.
func (a *account) inspect(ctx context.Context, place chat.Place, needed int64) (access, *chat.PostError) {
	self, err := a.identify(ctx)
	if err != nil {
		return access{}, a.transient(err)
	}
	found, err := a.accessOf(ctx, self.User.ID, place.Channel)
	if err == nil {
		return found, found.blocker(needed, self.inviteLink())
	}
	_, code := rest.Status(err)
	deleted, hidden := code == discordgo.ErrCodeUnknownChannel, code == discordgo.ErrCodeMissingAccess
	// Channels answer a bot that was removed just as they do one that may not see them.
	if place.Server != "" && (deleted || isNotMember(err)) {
		if err := a.api.Get(ctx, "/guilds/"+string(place.Server), nil); isNotMember(err) {
			return found, &chat.PostError{Failure: chat.ServerGone, Cause: "I am not a member of this server.", Advice: "Somebody who manages the server can invite me with " + self.inviteLink()}
		} else if err != nil {
			return found, a.transient(err)
		}
	}
	switch {
	case deleted:
		return found, &chat.PostError{Failure: chat.ChannelGone, Cause: "The channel has been deleted.", Advice: "Use another channel."}
	case hidden:
		return found, &chat.PostError{Failure: chat.Denied, Cause: "I cannot see this channel.", Advice: "Allow View Channel for me there or, in a private thread, mention me."}
	}
	return found, a.transient(err)
}
