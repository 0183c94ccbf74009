package gateway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"github.com/rollbot/rollbot/adapters/discord/internal/rest"
	"github.com/rollbot/rollbot/adapters/internal/delay"
)

// opcode is what a frame on the gateway does.
type opcode int

const (
	opDispatch       opcode = 0
	opHeartbeat      opcode = 1
	opIdentify       opcode = 2
	opResume         opcode = 6
	opReconnect      opcode = 7
	opInvalidSession opcode = 9
	opHello          opcode = 10
	opHeartbeatAck   opcode = 11
)

// The close codes after which a session cannot be resumed.
const (
	closeBadSequence = 4007
	closeTimedOut    = 4009
)

var (
	errNotReady       = errors.New("the gateway did not become ready")
	errReconnect      = errors.New("the gateway asked for a new connection")
	errInvalidSession = errors.New("the gateway refused the session")
)

// session is one gateway session, which may be resumed over many sockets.
type session struct {
	client   *Client
	dispatch func(Event)

	id, resumeURL string // empty until an identify is accepted
	sequence      atomic.Int64
}

func (s *session) resumable() bool { return s.id != "" }

func (s *session) forget() {
	s.id, s.resumeURL = "", ""
	s.sequence.Store(0)
}

// connect identifies or resumes, passes events on, and returns why the connection ended.
func (s *session) connect(ctx context.Context, gatewayURL string) error {
	dialer := websocket.Dialer{Proxy: http.ProxyFromEnvironment, HandshakeTimeout: s.client.OpenTimeout}
	address := cmp.Or(s.resumeURL, gatewayURL) + "?v=10&encoding=json"
	conn, _, err := dialer.DialContext(ctx, address, http.Header{"User-Agent": {rest.UserAgent}}) //nolint:bodyclose // the library's response needs no closing
	if err != nil {
		return fmt.Errorf("cannot reach the gateway: %w", err)
	}
	c := &socket{conn: conn, session: s}
	alive, stop := context.WithCancel(ctx)
	defer c.workers.Wait()
	defer stop()
	c.workers.Go(func() {
		<-alive.Done()
		// A closing frame ends the session, so only a shutdown sends one.
		if ctx.Err() != nil {
			goodbye := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
			_ = conn.WriteControl(websocket.CloseMessage, goodbye, time.Now().Add(time.Second)) // the session times out otherwise
		}
		conn.Close()
	})

	err = c.listen(alive)
	if code := closeCode(err); code == closeBadSequence || code == closeTimedOut {
		s.forget()
	}
	return err
}

// closeCode returns the code with which the gateway closed a connection, or zero.
func closeCode(err error) int {
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
		return closed.Code
	}
	return 0
}

// socket is one connection of a session.
type socket struct {
	*session
	conn      *websocket.Conn
	writing   sync.Mutex
	workers   sync.WaitGroup
	heartbeat time.Duration
	ready     bool
}

// listen reads until the connection fails. Only a heartbeat's acknowledgement
// extends the deadline, so a failure in either direction is noticed.
func (c *socket) listen(ctx context.Context) error {
	err := c.conn.SetReadDeadline(time.Now().Add(c.client.OpenTimeout))
	for err == nil {
		var frame []byte
		if _, frame, err = c.conn.ReadMessage(); err == nil {
			err = c.receive(ctx, frame)
		}
	}
	if !c.ready {
		return fmt.Errorf("%w: %w", errNotReady, err)
	}
	return fmt.Errorf("the connection ended: %w", err)
}

func (c *socket) receive(ctx context.Context, frame []byte) error {
	f, err := readEvent(frame)
	if err != nil {
		return err
	}
	switch f.op {
	case opHello:
		return c.hello(ctx, f)
	case opHeartbeat:
		return c.sendHeartbeat()
	case opHeartbeatAck:
		return c.extendDeadline()
	case opReconnect:
		return errReconnect
	case opInvalidSession:
		if mayResume, _ := DataOf[bool](f); !mayResume {
			c.forget()
		}
		return errInvalidSession
	case opDispatch:
		return c.event(f)
	default:
		return nil
	}
}

// hello answers Hello, and starts the heartbeats that it asks for.
func (c *socket) hello(ctx context.Context, f Event) error {
	data, err := DataOf[struct {
		Interval int64 `json:"heartbeat_interval"`
	}](f)
	if err != nil || data.Interval <= 0 {
		return errors.New("the gateway gave no heartbeat interval")
	}
	interval := time.Duration(data.Interval) * time.Millisecond
	c.heartbeat = interval
	c.workers.Go(func() {
		for wait := rand.N(interval); delay.Sleep(ctx, wait); wait = interval {
			_ = c.sendHeartbeat() // the reader notices a broken socket
		}
	})
	if c.resumable() {
		return c.send(opResume, map[string]any{"token": c.client.token, "session_id": c.id, "seq": c.sequence.Load()})
	}
	return c.send(opIdentify, map[string]any{
		"token": c.client.token, "intents": intents,
		"properties": map[string]string{"os": runtime.GOOS, "browser": "rollbot", "device": "rollbot"},
	})
}

func (c *socket) event(f Event) error {
	if f.Name == "READY" {
		began, err := DataOf[struct {
			ID        string `json:"session_id"`
			ResumeURL string `json:"resume_gateway_url"`
		}](f)
		if err != nil {
			return err
		}
		c.id, c.resumeURL = began.ID, began.ResumeURL
	}
	c.sequence.Store(max(c.sequence.Load(), f.sequence))
	c.dispatch(f)
	if !f.isReady() {
		return nil
	}
	c.ready = true
	return c.extendDeadline()
}

func (c *socket) extendDeadline() error {
	if !c.ready {
		return nil
	}
	return c.conn.SetReadDeadline(time.Now().Add(c.heartbeat + max(c.heartbeat/2, time.Second)))
}

func (c *socket) sendHeartbeat() error {
	if last := c.sequence.Load(); last > 0 {
		return c.send(opHeartbeat, last)
	}
	return c.send(opHeartbeat, nil)
}

func (c *socket) send(op opcode, data any) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	if err := c.conn.SetWriteDeadline(time.Now().Add(c.client.api.Timeout)); err != nil {
		return err
	}
	return c.conn.WriteJSON(map[string]any{"op": op, "d": data})
}
