package slack

import (
	"cmp"
	"context"
	"fmt"

	sdk "github.com/slack-go/slack"

	"github.com/rollbot/rollbot/adapters/internal/httpx"
	"github.com/rollbot/rollbot/bot/chat"
)

// usersPage is the most that Slack gives at once.
const usersPage = 1000

func (w *workspace) census(ctx context.Context) (chat.Census, error) {
	auth, err := w.api.AuthTestContext(ctx)
	if w.confirmsRemoval(ctx, err) {
		return chat.Census{}, nil
	}
	if err != nil || auth.TeamID == "" {
		return chat.Census{}, fmt.Errorf("finding the workspace: %w", cmp.Or(httpx.Redact(err), errUnconfirmed))
	}
	id := chat.ServerID(auth.TeamID)
	census := chat.Census{Servers: []chat.ServerID{id}, Deactivated: map[chat.ServerID][]chat.UserID{id: nil}}
	for cursor := ""; ; {
		page, err := w.listUsers(ctx, cursor)
		if err != nil {
			return chat.Census{}, fmt.Errorf("listing users: %w", err)
		}
		for _, user := range page.Users {
			if user.Deleted {
				census.Deactivated[id] = append(census.Deactivated[id], chat.UserID(user.ID))
			}
		}
		if cursor = page.Cursor; cursor == "" {
			return census, nil
		}
	}
}

func (w *workspace) listUsers(ctx context.Context, cursor string) (page sdk.UserPagination, err error) {
	err = w.pacer.retry(ctx, call{method: usersList, maxWait: w.waits.censusMaxWait}, func() error {
		page, err = w.api.GetUsersPaginated(sdk.GetUsersOptionLimit(usersPage), sdk.GetUsersOptionCursor(cursor)).Next(ctx)
		return confirmed(len(page.Users) > 0 || page.Cursor != "", err)
	})
	return page, err
}

// confirmsRemoval reports whether an error says that the app is gone from its
// workspace, and Slack keeps saying so when asked.
func (w *workspace) confirmsRemoval(ctx context.Context, err error) bool {
	return persists("account_inactive", err, func() error { _, err := w.api.AuthTestContext(ctx); return err })
}
