package slack

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rollbot/rollbot/adapters/internal/httpx"
	"github.com/rollbot/rollbot/bot/chat"
)

const (
	inviteAdvice   = "Type /invite @" + appName + " in the channel."
	botTokenAdvice = "Copy the Bot User OAuth Token from the app's OAuth & Permissions page into SLACK_BOT_TOKEN."
	appTokenAdvice = "Under Basic Information, make an app-level token with the scope connections:write, and put it in SLACK_APP_TOKEN."
	clientAdvice   = "Copy the Client ID and Client Secret from the app's Basic Information page into SLACK_CLIENT_ID and SLACK_CLIENT_SECRET."
	scopesAdvice   = "Paste the output of rollbot manifest into the app's App Manifest page, then reinstall the app."
	doctorAdvice   = "Ask whoever runs the bot to run rollbot doctor."
	slowDown       = "Slack asked me to slow down."
	waitAdvice     = "I will try again shortly."
)

// errNotSent marks the failure of a step that comes before a message is sent.
// Whatever its code, it says nothing about the channel, and nothing was posted.
var errNotSent = errors.New("the message was not sent")

func notSent(cause error) error { return fmt.Errorf("%w: %w", errNotSent, cause) }

// postFailure returns a [*chat.PostError] if the call certainly had no effect.
func postFailure(err error) error {
	failure := func(kind chat.Failure, cause, fix string) error {
		return &chat.PostError{Failure: kind, Cause: cause, Advice: fix, Wait: retryAfter(err)}
	}
	code := errorCode(err)
	switch {
	case retryAfter(err) > 0:
		return failure(chat.RateLimited, slowDown, waitAdvice)
	case errors.Is(err, errNoToken):
		return failure(chat.TryLater, "I cannot read my token for this workspace.", doctorAdvice)
	case httpx.NeverConnected(err):
		return failure(chat.TryLater, "I could not reach Slack.", waitAdvice)
	case code == "missing_scope":
		return failure(chat.TryLater, "The app lacks a permission that I need.", doctorAdvice)
	case code == "accesslimited":
		return failure(chat.TryLater, "Slack does not take calls from my network.", doctorAdvice)
	case refusesToken(err):
		return failure(chat.TryLater, "Slack does not accept my token.", doctorAdvice)
	case code == "user_disabled", code == "user_not_found", code == "user_not_visible":
		return failure(chat.Denied, "I cannot write to this person.", "")
	case errors.Is(err, errNotSent):
		return failure(chat.TryLater, "Slack was not ready for the message or its picture.", waitAdvice)
	}
	switch code {
	case "", "internal_error", "fatal_error", "service_unavailable", "request_timeout":
		return fmt.Errorf("no clear answer from Slack: %w", err)
	case "not_in_channel":
		return failure(chat.Denied, "I am not in this channel.", inviteAdvice)
	case "restricted_action", "restricted_action_read_only_channel", "restricted_action_thread_only_channel", "posting_to_channel_denied":
		return failure(chat.Denied, "I am not allowed to post in this channel.",
			"Ask a channel manager to add "+appName+" under its posting permissions.")
	case "channel_not_found":
		return failure(chat.ChannelGone, "I cannot see this channel: it is private, deleted, or has a new id.",
			inviteAdvice+" If I am there already, set the daily up again.")
	case "is_archived", "is_inactive":
		return failure(chat.ChannelGone, "This channel is archived.", "Unarchive it, or use another channel.")
	case "message_not_found", "cant_update_message", "edit_window_closed":
		return failure(chat.MessageGone, "The message has been deleted, or can no longer be edited.", "")
	case "invalid_blocks", "invalid_blocks_format", "block_mismatch", "msg_blocks_too_long", "msg_too_long", "no_text":
		return failure(chat.Rejected, "Slack refused the message ("+code+").", "")
	}
	return failure(chat.TryLater, "Slack did not take the message ("+code+").", waitAdvice)
}

// isChannelRefusal reports whether a reply was refused for where it was sent, so that it
// may be taken elsewhere.
func isChannelRefusal(err error) bool {
	switch code := errorCode(err); code {
	case "not_in_channel", "channel_not_found", "invalid_channel", "user_not_in_channel", "is_archived",
		"posting_to_channel_denied", "cannot_reply_to_message", "no_permission", "access_denied", "ekm_access_denied":
		return true
	default:
		return strings.HasPrefix(code, "restricted_action")
	}
}

// forbidsFile reports whether the workspace will never take or show a file.
func forbidsFile(err error) bool {
	switch errorCode(err) {
	case "file_uploads_disabled", "file_uploads_except_images_disabled", "file_upload_size_restricted",
		"file_type_not_allowed", "blocked_file_type", "storage_limit_reached", "alt_txt_too_large",
		"slack_connect_file_link_sharing_blocked", "slack_connect_file_upload_sharing_blocked", "slack_connect_blocked_file_type":
		return true
	}
	return false
}
