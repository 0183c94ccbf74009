package terminal

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/rollbot/rollbot/bot/chat"
)

// screen prints the bot's messages, and remembers their buttons.
type screen struct {
	console console
	folder  string

	mu       sync.Mutex
	messages []*shown
	posts    int // how many new posts the channel has had
}

// shown is what stays of a message once it is printed.
type shown struct {
	number int
	reader chat.User // zero if it is public
	post   chat.MessageID
	title  string
	rows   []keyRow
}

func (m *shown) visibleTo(user chat.UserID) bool { return m.reader.ID == "" || m.reader.ID == user }

// note prints the terminal's own words, as against the bot's.
func (s *screen) note(format string, args ...any) { s.aside("· ", fmt.Sprintf(format, args...)) }

// aside prints text that is no message, with a mark before each line.
func (s *screen) aside(mark, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	fmt.Fprint(s.console, prefixed(mark, sanitize(text)))
}

// add prints a new message.
func (s *screen) add(m *shown, message chat.Message) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	m.number = len(s.messages) + 1
	s.messages = append(s.messages, m)
	if m.post != "" && m.reader.ID == "" {
		s.posts++
	}
	return s.print(m, message, "")
}

// replace prints a message again with new contents.
func (s *screen) replace(m *shown, message chat.Message) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.print(m, message, ", edited")
}

func (s *screen) print(m *shown, message chat.Message, remark string) error {
	m.rows = assignKeys(message)
	m.title, _, _ = strings.Cut(message.String(), "\n")
	if m.reader.ID != "" {
		remark = ", only for " + m.reader.Name + remark
	}
	if message.Ping != "" {
		remark += ", pinging @" + sanitize(string(message.Ping))
	}

	var out strings.Builder
	fmt.Fprintf(&out, "Rollbot (%d%s):\n", m.number, remark)
	for _, block := range message.Body {
		// The indent keeps any text from passing for a header or a prompt.
		out.WriteString(prefixed("  ", s.styled(block)))
	}
	files := message.Files
	if message.Picture != nil {
		files = slices.Concat([]chat.File{*message.Picture}, files)
	}
	for _, file := range files {
		out.WriteString(prefixed("  ↳ ", sanitize(s.describe(file))))
	}
	for _, row := range m.rows {
		out.WriteString(prefixed("  ▸ ", sanitize(row.spell(""))))
	}
	_, err := fmt.Fprintln(s.console, out.String())
	return err
}

func (s *screen) styled(block chat.Block) string {
	line, isLine := block.(chat.Line)
	if _, live := s.console.(*keyboard); !live || !isLine {
		return sanitize(block.String())
	}
	var text strings.Builder
	for _, span := range line {
		if span.Style == chat.Bold {
			text.WriteString("\x1b[1m" + sanitize(span.Text) + "\x1b[22m")
		} else {
			text.WriteString(sanitize(span.Text))
		}
	}
	return text.String()
}

// describe saves a file, and says where it is and what it shows.
func (s *screen) describe(file chat.File) string {
	path, err := save(s.folder, file)
	text := "Saved " + path
	if err != nil {
		text = fmt.Sprintf("Could not save %s: %v", file.Name, err)
	}
	return strings.TrimSpace(text + "\n" + file.Alt)
}

// save writes a file under the first of board.png, board-2.png and so on that
// is free.
func save(folder string, file chat.File) (path string, err error) {
	if err := os.MkdirAll(filepath.Clean(folder), 0o755); err != nil {
		return "", err
	}
	name := filepath.Base(file.Name)
	extension := filepath.Ext(name)
	path = filepath.Join(folder, name)
	for n := 2; ; n++ {
		out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if err == nil {
			_, err = out.Write(file.Data)
			return path, errors.Join(err, out.Close())
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		path = filepath.Join(folder, fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, extension), n, extension))
	}
}

// newest returns the latest message that matches, or nil.
func (s *screen) newest(matches func(*shown) bool) *shown {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range slices.Backward(s.messages) {
		if matches(m) {
			return m
		}
	}
	return nil
}

func (s *screen) postCount() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.posts
}

// sanitize replaces the characters with which text could drive the terminal
// or reorder what is around it.
func sanitize(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case r == '\r':
			return -1
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// prefixed starts each line of the text with a prefix, and ends the last.
func prefixed(prefix, text string) string {
	var out strings.Builder
	for line := range strings.SplitSeq(text, "\n") {
		out.WriteString(strings.TrimRight(prefix+line, " ") + "\n")
	}
	return out.String()
}

// poster prints posts. A post's id is its key, so an id from before a restart
// never names another message.
type poster struct{ screen *screen }

func (p poster) Post(_ context.Context, post chat.Post) (chat.MessageID, error) {
	id := chat.MessageID(post.Key)
	return id, p.screen.add(&shown{post: id, reader: newPlayer(string(post.To))}, post.Message)
}

func (p poster) Edit(_ context.Context, id chat.MessageID, post chat.Post) error {
	m := p.find(id)
	if m == nil {
		return &chat.PostError{Failure: chat.MessageGone, Cause: "That message is no longer on the screen."}
	}
	return p.screen.replace(m, post.Message)
}

func (p poster) Find(_ context.Context, post chat.Post, _ time.Time) (chat.MessageID, error) {
	if m := p.find(chat.MessageID(post.Key)); m != nil {
		return m.post, nil
	}
	return "", nil
}

func (p poster) find(id chat.MessageID) *shown {
	return p.screen.newest(func(m *shown) bool { return id != "" && m.post == id })
}
