package slack

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	sdk "github.com/slack-go/slack"

	"github.com/rollbot/rollbot/adapters/internal/delay"
	"github.com/rollbot/rollbot/adapters/internal/download"
	"github.com/rollbot/rollbot/bot"
)

// pictureAttempts is how often a message is offered with a picture that Slack is
// still processing.
const pictureAttempts = 3

// file is a file that somebody attached.
type file struct {
	ID         string `json:"id"`
	Name       string `json:"name"`
	Size       int64  `json:"size"`
	URLPrivate string `json:"url_private"`
}

func (a *Adapter) attachments(files []file) []bot.Attachment {
	var attachments []bot.Attachment
	for _, f := range files {
		fetch := func(ctx context.Context) ([]byte, error) { return a.download(ctx, f) }
		attachments = append(attachments, bot.Attachment{Name: f.Name, Size: f.Size, Fetch: fetch})
	}
	return attachments
}

func (a *Adapter) download(ctx context.Context, f file) ([]byte, error) {
	// In a channel shared with another organisation, an event names only the id.
	if f.URLPrivate == "" {
		info, err := a.fileInfo(ctx, f.ID)
		if err != nil {
			return nil, err
		}
		f.Size, f.URLPrivate = int64(info.Size), info.URLPrivate
	}
	if f.Size > bot.MaxInput {
		return nil, bot.ErrTooLarge
	}
	// Without access Slack redirects to a sign-in page, which is no puzzle.
	trusted := func(u *url.URL) bool { return a.trusts(u) && !u.Query().Has("redir") }
	patient := *a.client
	patient.Timeout = a.waits.download
	return download.Get(ctx, &patient, f.URLPrivate, http.Header{"Authorization": {"Bearer " + a.config.BotToken}}, trusted)
}

func (a *Adapter) fileInfo(ctx context.Context, id string) (info *sdk.File, err error) {
	err = a.pacer.insist(ctx, call{method: filesInfo, patience: a.waits.fileReady}, func() error {
		info, _, _, err = a.api.GetFileInfoContext(ctx, id, 1, 1)
		return err
	})
	return info, err
}

// upload shares a file in a channel, or with no channel keeps it to the bot.
func (a *Adapter) upload(ctx context.Context, f bot.File, channel, thread string) (id string, err error) {
	err = a.pacer.insist(ctx, call{method: filesUpload, patience: a.waits.fileReady}, func() error {
		uploaded, err := a.api.UploadFileContext(ctx, sdk.UploadFileParameters{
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

// sendWithPicture uploads the message's picture, if any, and sends the message.
// Slack refuses a picture that it is still processing, for some seconds after the
// upload; if that lasts, or uploads are off, the message describes it instead.
func (a *Adapter) sendWithPicture(ctx context.Context, m bot.Message, mayRetry func() bool, send func(content) error) error {
	if m.Picture == nil {
		return send(compose(m, ""))
	}
	id, err := a.upload(ctx, *m.Picture, "", "")
	if err != nil {
		return send(compose(a.withoutPicture(m, err), ""))
	}
	a.awaitProcessing(ctx, id)
	for attempt := 1; ; attempt++ {
		err := send(compose(m, id))
		if status, _ := errors.AsType[sdk.StatusCodeError](err); errorCode(err) != "invalid_blocks" && status.Code != http.StatusBadRequest {
			return err
		}
		if attempt == pictureAttempts || !mayRetry() || !delay.Sleep(ctx, a.waits.filePoll<<(attempt+1)) {
			return send(compose(a.withoutPicture(m, err), ""))
		}
	}
}

// awaitProcessing polls until the file has a type, which is the one sign that it
// is ready. If it cannot tell, sending will.
func (a *Adapter) awaitProcessing(ctx context.Context, id string) {
	ctx, cancel := context.WithTimeout(ctx, a.waits.fileReady)
	defer cancel()
	for pause := time.Duration(0); delay.Sleep(ctx, pause); pause = max(a.waits.filePoll, pause*3/2) {
		if info, err := a.fileInfo(ctx, id); err != nil || info.Mimetype != "" {
			return
		}
	}
}

func (a *Adapter) withoutPicture(m bot.Message, cause error) bot.Message {
	text := a.uploadFailure("the picture", cause)
	if m.Picture.Alt != "" {
		text += " It shows: " + m.Picture.Alt
	}
	return with(m, note(text))
}

// withoutFile says that a file is missing, and shows its text if there is room.
func (a *Adapter) withoutFile(m bot.Message, f bot.File, cause error) bot.Message {
	m = with(m, note(a.uploadFailure(f.Name, cause)))
	if strings.HasSuffix(f.Name, ".txt") || strings.HasSuffix(f.Name, ".json") {
		if inline := with(m, bot.Listing(f.Data)); fits(inline) {
			return inline
		}
	}
	return m
}

// uploadFailure logs the cause, and words it for the user.
func (a *Adapter) uploadFailure(what string, cause error) string {
	a.log.Warn("cannot upload a file", "error", cause)
	if code := errorCode(cause); strings.HasPrefix(code, "file_upload") || code == "storage_limit_reached" {
		return "I could not attach " + what + ": this workspace has turned off or limited uploads."
	}
	return "I could not attach " + what + ": Slack did not take it."
}
