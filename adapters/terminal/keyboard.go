package terminal

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/term"
)

var (
	pasteStart = []byte("\x1b[200~")
	pasteEnd   = []byte("\x1b[201~")
)

// keyboard is a terminal with line editing, history and bracketed paste.
type keyboard struct {
	*term.Terminal
	keys      *pasteWatcher
	out       io.Writer // past the editor, which would redraw the line
	fd, outFD int
	// cooked is the terminal's own state, while it is raw. It is raw only
	// while somebody types, so that Ctrl-C interrupts a search.
	cooked *term.State
}

func newKeyboard(in io.Reader, out io.Writer, fd, outFD int) *keyboard {
	keys := &pasteWatcher{source: bufio.NewReader(in)}
	both := struct {
		io.Reader
		io.Writer
	}{keys, out}
	return &keyboard{Terminal: term.NewTerminal(both, ""), keys: keys, out: out, fd: fd, outFD: outFD}
}

func (k *keyboard) readLine(prompt string) (line, error) {
	if err := k.acquire(); err != nil {
		return line{}, fmt.Errorf("setting up the terminal: %w", err)
	}
	k.SetPrompt(prompt)
	text, err := k.ReadLine()
	if err != nil && !errors.Is(err, term.ErrPasteIndicator) {
		// Ctrl-C and Ctrl-D both end the input, and abandon what was typed.
		fmt.Fprint(k.out, "\r\n")
		if errors.Is(err, io.EOF) {
			err = errQuit
		}
		return line{}, err
	}
	return line{text: text, end: k.keys.endLine()}, nil
}

func (k *keyboard) waiting() bool { return k.keys.source.Buffered() > 0 }

func (k *keyboard) acquire() (err error) {
	if k.cooked != nil {
		return nil
	}
	if k.cooked, err = term.MakeRaw(k.fd); err != nil {
		return err
	}
	k.SetBracketedPasteMode(true)
	if width, height, err := term.GetSize(k.outFD); err == nil && width > 0 {
		return k.SetSize(width, height)
	}
	return nil
}

func (k *keyboard) release() {
	if k.cooked == nil {
		return
	}
	k.SetBracketedPasteMode(false)
	_ = term.Restore(k.fd, k.cooked) // It fails only once the terminal has gone.
	k.cooked = nil
}

// pasteWatcher knows whether a line break was pasted, which the line editor
// tells only of lines that were pasted whole, and not of "/maze " and a paste.
// It hands over at most a line at a time, so that the editor never reads ahead.
type pasteWatcher struct {
	source  *bufio.Reader
	recent  []byte // as many bytes as a paste's bracket has
	afterCR bool
	state   ending
}

func (w *pasteWatcher) Read(p []byte) (n int, err error) {
	for n < len(p) && (n == 0 || w.source.Buffered() > 0) {
		b, err := w.source.ReadByte()
		if err != nil {
			return n, err
		}
		secondHalf := w.afterCR && b == '\n'
		if w.afterCR = b == '\r'; secondHalf {
			continue
		}
		w.watch(b)
		p[n] = b
		n++
		if b == '\r' || b == '\n' {
			break
		}
	}
	return n, nil
}

func (w *pasteWatcher) watch(b byte) {
	w.recent = append(w.recent[max(0, len(w.recent)+1-len(pasteStart)):], b)
	switch {
	case bytes.Equal(w.recent, pasteStart):
		w.state = midPaste
	case bytes.Equal(w.recent, pasteEnd):
		w.state = afterPaste
	}
}

// endLine says how the line just read ended.
func (w *pasteWatcher) endLine() ending {
	end := w.state
	if end == afterPaste {
		w.state = typed
	}
	return end
}
