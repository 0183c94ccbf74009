package slack

import (
	"context"
	"errors"
	"fmt"
	"sync"

	sdk "github.com/slack-go/slack"
	"golang.org/x/sync/errgroup"

	"github.com/rollbot/rollbot/adapters/internal/httpx"
	"github.com/rollbot/rollbot/bot/chat"
)

const (
	// usersPage is the most that Slack gives at once.
	usersPage = 1000
	// workspacesAtOnce are counted or diagnosed together, so that a slow one holds up few.
	workspacesAtOnce = 8
)

// installed returns the workspaces that have a token.
func (a *Adapter) installed(ctx context.Context) ([]*workspace, error) {
	if a.fixed != nil {
		return []*workspace{a.fixed}, nil
	}
	installations, err := a.installations.All(ctx)
	workspaces := make([]*workspace, len(installations))
	for i, installation := range installations {
		workspaces[i] = a.workspace(installation.Server)
	}
	return workspaces, err
}

// census takes a workspace that does not answer to have the app still. It fails
// only if none answers.
func (a *Adapter) census(ctx context.Context) (chat.Census, error) {
	workspaces, err := a.installed(ctx)
	if err != nil {
		return chat.Census{}, err
	}
	census := chat.Census{Deactivated: map[chat.ServerID][]chat.UserID{}}
	var failures []error
	var mu sync.Mutex
	var counting errgroup.Group
	counting.SetLimit(workspacesAtOnce)
	for _, w := range workspaces {
		counting.Go(func() error {
			id, deactivated, err := w.count(ctx)
			mu.Lock()
			defer mu.Unlock()
			switch {
			case errors.Is(err, chat.ErrNotInstalled):
				return nil
			case err != nil:
				failures = append(failures, err)
			default:
				census.Deactivated[id] = deactivated
			}
			census.Servers = append(census.Servers, id)
			return nil
		})
	}
	_ = counting.Wait() // The failures are listed.
	switch {
	case len(failures) == 0:
	case len(failures) == len(workspaces), ctx.Err() != nil:
		return chat.Census{}, failures[0]
	default:
		a.log.Warn("some workspaces are left out of the census", "count", len(failures), "error", failures[0])
	}
	return census, nil
}

// count returns the workspace's id and closed accounts, or [chat.ErrNotInstalled].
func (w *workspace) count(ctx context.Context) (id chat.ServerID, deactivated []chat.UserID, err error) {
	auth, err := w.authTest(ctx)
	switch {
	case w.confirmRemoval(ctx, err):
		return "", nil, chat.ErrNotInstalled
	case w.oauth != nil:
		id = w.id
	case err == nil:
		id = chat.ServerID(auth.TeamID) // A census may come before the sign-in.
	}
	if err != nil {
		return id, nil, fmt.Errorf("finding the workspace %s: %w", id, httpx.Redact(err))
	}
	for cursor := ""; ; {
		page, err := w.listUsers(ctx, cursor)
		if err != nil {
			return id, nil, fmt.Errorf("listing the users of %s: %w", id, err)
		}
		for _, user := range page.Users {
			if user.Deleted {
				deactivated = append(deactivated, chat.UserID(user.ID))
			}
		}
		if cursor = page.Cursor; cursor == "" {
			return id, deactivated, nil
		}
	}
}

func (w *workspace) listUsers(ctx context.Context, cursor string) (page sdk.UserPagination, err error) {
	err = w.retry(ctx, call{method: usersList, maxWait: w.waits.censusMaxWait}, func(g *grant) error {
		page, err = g.api.GetUsersPaginated(sdk.GetUsersOptionLimit(usersPage), sdk.GetUsersOptionCursor(cursor)).Next(ctx)
		return confirmed(len(page.Users) > 0 || page.Cursor != "", err)
	})
	return page, err
}
