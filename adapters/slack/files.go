package slack

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	sdk "github.com/slack-go/slack"

	"github.com/rollbot/rollbot/adapters/internal/httpx"
	"github.com/rollbot/rollbot/bot/chat"
)

// file is a file that somebody attached.
type file struct {
	ID         string `json:"id"`
	Name       string `json:"name"`
	Size       int64  `json:"size"`
	URLPrivate string `json:"url_private,omitempty"`
}

func (w *workspace) attachments(files []file) []chat.Attachment {
	var attachments []chat.Attachment
	for _, f := range files {
		fetch := func(ctx context.Context) ([]byte, error) { return w.download(ctx, f) }
		attachments = append(attachments, chat.Attachment{Name: f.Name, Size: f.Size, Fetch: fetch})
	}
	return attachments
}

func (w *workspace) download(ctx context.Context, f file) (data []byte, err error) {
	// In a channel shared with another organisation, an event names only the id.
	if f.URLPrivate == "" {
		info, err := w.fileInfo(ctx, f.ID)
		if err != nil {
			return nil, cmp.Or(downloadDenied(err), err)
		}
		f.Size, f.URLPrivate = int64(info.Size), info.URLPrivate
	}
	if f.Size > chat.MaxInput {
		return nil, chat.ErrTooLarge
	}
	// Without access Slack redirects to a sign-in page, which is no puzzle.
	trusted := func(u *url.URL) bool { return w.trusts(u) && !u.Query().Has("redir") }
	client := *w.client
	client.Timeout = w.waits.download
	err = w.withGrant(ctx, func(g *grant) error {
		data, err = httpx.Download(ctx, &client, f.URLPrivate, http.Header{"Authorization": {"Bearer " + g.token}}, trusted)
		if err == nil || errors.Is(err, chat.ErrTooLarge) {
			return err
		}
		// A failed download gives no reason, and a look-up does.
		_, _, _, reason := g.api.GetFileInfoContext(ctx, f.ID, 1, 1)
		return cmp.Or(downloadDenied(reason), errors.Join(err, httpx.Redact(reason)))
	})
	return data, err
}

// downloadDenied returns a [*chat.DownloadError] if a file's look-up says that the bot
// may not read it, and otherwise nil.
func downloadDenied(err error) error {
	switch errorCode(err) {
	case "not_visible", "file_not_found", "access_denied":
		return &chat.DownloadError{Advice: "I can read files only where I am a member: type /invite @" + appName + ", or send it to me in a direct message."}
	case "missing_scope":
		return &chat.DownloadError{Advice: doctorAdvice}
	}
	return nil
}

func (w *workspace) fileInfo(ctx context.Context, id string) (info *sdk.File, err error) {
	err = w.retry(ctx, call{method: filesInfo, maxWait: w.waits.fileMaxWait}, func(g *grant) error {
		info, _, _, err = g.api.GetFileInfoContext(ctx, id, 1, 1)
		return err
	})
	return info, err
}

// upload shares a file in a channel, or with no channel keeps it to the bot.
func (w *workspace) upload(ctx context.Context, f chat.File, channel, thread string) (id string, err error) {
	err = w.retry(ctx, call{method: filesUpload, maxWait: w.waits.fileMaxWait}, func(g *grant) error {
		uploaded, err := g.api.UploadFileContext(ctx, sdk.UploadFileParameters{
			Reader: bytes.NewReader(f.Data), FileSize: len(f.Data), Filename: f.Name, Title: f.Name, AltTxt: f.Alt,
			Channel: channel, ThreadTimestamp: thread,
		})
		if err == nil {
			id = uploaded.ID
		}
		return err
	})
	return id, err
}

// withoutFile says that a file is missing, and shows its text if there is room.
func (w *workspace) withoutFile(m chat.Message, f chat.File, cause error) chat.Message {
	m = with(m, note(w.uploadFailure(f.Name, cause)))
	if strings.HasSuffix(f.Name, ".txt") || strings.HasSuffix(f.Name, ".json") {
		if inline := with(m, chat.Listing(f.Data)); fits(inline) {
			return inline
		}
	}
	return m
}

// uploadFailure logs the cause, and words it for the user.
func (w *workspace) uploadFailure(what string, cause error) string {
	w.log.Warn("cannot upload a file", "error", cause)
	if forbidsFile(cause) {
		return "I could not attach " + what + ": this workspace has turned off or limited uploads."
	}
	return "I could not attach " + what + ": Slack did not take it."
}
