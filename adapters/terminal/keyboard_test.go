package terminal

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/term"
)

func TestKeyboardKeepsAPasteTogether(t *testing.T) {
	const start, end = "\x1b[200~", "\x1b[201~"
	for name, c := range map[string]struct {
		keys string
		want []string
	}{
		"typed":                {"S.\r.G\r\rnext\r\r", []string{"S.\n.G", "next"}},
		"pasted":               {start + "S.\r\r.G" + end + "\rnext\r\r", []string{"S.\n\n.G", "next"}},
		"pasted with CRLF":     {start + "S.\r\n.G\r\n" + end + "\r", []string{"S.\n.G"}},
		"pasted after typing":  {"/maze " + start + "S.\r\r.G" + end + "!\x7f\r", []string{"/maze S.\n\n.G"}},
		"one line pasted":      {start + "1 1 8 8 2 3" + end + "\rnext\r\r", []string{"1 1 8 8 2 3", "next"}},
		"several commands":     {start + "/as ada\r/play" + end + "\r", []string{"/as ada", "/play"}},
		"abandoned by Ctrl-C":  {"S.\r\x03", nil},
		"larger than a buffer": {start + strings.Repeat("🧱", 5000) + end + "\r", []string{strings.Repeat("🧱", 5000)}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, in := range []io.Reader{strings.NewReader(c.keys), iotest.OneByteReader(strings.NewReader(c.keys))} {
				if got := readTexts(t, in); !slices.Equal(got, c.want) {
					t.Errorf("got %q, want %q", got, c.want)
				}
			}
		})
	}
}

func readTexts(t *testing.T, in io.Reader) (texts []string) {
	keyboard := newKeyboard(in, io.Discard, -1, -1)
	keyboard.cooked = &term.State{} // as if it were raw already
	r := reader{console: keyboard}
	for {
		first, err := r.take("> ")
		var text string
		if err == nil {
			text, err = r.text(first, toGap)
		}
		if errors.Is(err, errQuit) {
			return texts
		}
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, text)
	}
}
