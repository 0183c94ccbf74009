package terminal

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/rollbot/rollbot/bot/chat"
)

const ownHelp = `In the terminal you also have:
  /as NAME       become another player; @NAME mentions one
  /tomorrow      move the clock a day on
  /wait          move it on to the next post, in a race
  /attach FILE   send a text file or a picture with your next message
  /say TEXT      write to the channel, and not to the bot
  /solve-this    use "Solve this" on the last message that a player wrote
  /check-this    use "Check this answer" on it
  /quit          leave
A key or a label presses the newest such button; 3p is [p] on message 3.`

const (
	firstPlayer = "player"
	namePattern = `[\pL\pN][\pL\pM\pN_-]{0,31}`
)

var playerName = regexp.MustCompile(`^` + namePattern + `$`)

func newPlayer(name string) chat.User {
	return chat.User{ID: chat.UserID(strings.ToLower(name)), Name: name}
}

// ownCommand finds one of the commands that stand in for a chat client.
func (s *session) ownCommand(name string) (run func(s *session, ctx context.Context, argument string) error, ok bool) {
	switch name {
	case "as":
		return (*session).switchPlayer, true
	case "tomorrow":
		return (*session).tomorrow, true
	case "wait":
		return (*session).wait, true
	case "attach":
		return (*session).attach, true
	case "say":
		return (*session).chat, true
	case "quit", "exit":
		return func(*session, context.Context, string) error { return errQuit }, true
	}
	for _, action := range s.catalog.Actions {
		if name == string(action.ID)+"-this" {
			return func(s *session, ctx context.Context, _ string) error { return s.pick(ctx, action) }, true
		}
	}
	return nil, false
}

func (s *session) switchPlayer(_ context.Context, name string) error {
	name = strings.TrimPrefix(name, "@")
	if !playerName.MatchString(name) {
		s.screen.note("Give a name of one word and up to 32 letters, such as /as ada.")
		return nil
	}
	s.player = newPlayer(name)
	// What the new player would reach for first has scrolled away by now.
	if m := s.screen.newest(func(m *shown) bool { return m.reader.ID == "" && len(m.rows) > 0 }); m != nil {
		s.screen.note("In the channel: %s\n%s", m.title, m.rows[0].spell(strconv.Itoa(m.number)))
	}
	return nil
}

// tomorrow moves to the same time on the next day. The daily may not be due by
// then, so it goes on through that day until something is posted. It moves by the
// hour, since a reminder that is hours late is dropped.
func (s *session) tomorrow(ctx context.Context, _ string) error {
	s.reader.console.release()
	posts := s.screen.postCount()
	for hours := 1; ; hours++ {
		if err := s.clock.advance(time.Hour); err != nil {
			return err
		}
		s.catchUp(ctx)
		now := s.clock.now().UTC()
		if arrived := s.screen.postCount() > posts || now.Hour() == 23; arrived && hours >= 24 {
			s.screen.note("It is now %s.", now.Format("Monday 2 January 2006, 15:04 MST"))
			return nil
		}
	}
}

// wait moves the clock on until something is posted, for as long as a race can be silent.
func (s *session) wait(ctx context.Context, _ string) error {
	const step, longest = 5 * time.Second, 6 * time.Minute
	s.reader.console.release()
	posts := s.screen.postCount()
	for range longest / step {
		if err := s.clock.advance(step); err != nil {
			return err
		}
		if s.catchUp(ctx); s.screen.postCount() > posts {
			return nil
		}
	}
	s.screen.note("Nothing was posted in %.0f minutes.", longest.Minutes())
	return nil
}

func (s *session) attach(_ context.Context, path string) error {
	s.attachFile(path)
	return nil
}

func (s *session) attachFile(path string) {
	// Terminals quote a file that is dragged into them.
	path = strings.ReplaceAll(strings.Trim(path, `'"`), `\ `, " ")
	info, err := os.Stat(path)
	switch {
	case path == "":
		s.screen.note("Name a file, such as /attach maze.txt.")
	case err != nil:
		s.screen.note("Not attached: %v.", err)
	case !info.Mode().IsRegular():
		s.screen.note("Not attached: %s is not a file.", path)
	default:
		fetch := func(context.Context) ([]byte, error) { return readFile(path) }
		s.attached = append(s.attached, chat.Attachment{Name: filepath.Base(path), Size: info.Size(), Fetch: fetch})
		s.screen.note("%s goes with your next message or command. An empty line sends it alone.", filepath.Base(path))
	}
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, chat.MaxInput+1))
	if len(data) > chat.MaxInput {
		return nil, chat.ErrTooLarge
	}
	return data, err
}

func (s *session) chat(_ context.Context, text string) error {
	if text == "" && len(s.attached) == 0 {
		s.screen.note("Give some text, such as /say LDLDRDR.")
		return nil
	}
	s.write(text)
	return nil
}

func (s *session) pick(ctx context.Context, action chat.MessageAction) error {
	if s.previous == nil {
		s.screen.note("%q needs a message, and nobody has written one. Write one with /say TEXT.", action.Label)
		return nil
	}
	picked := *s.previous
	picked.Action = action.ID
	return s.request(ctx, picked, nil)
}
