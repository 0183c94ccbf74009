package discordtest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

// The gateway's operations.
const (
	opDispatch  = 0
	opHeartbeat = 1
	opIdentify  = 2
	opResume    = 6
	opReconnect = 7
	opInvalid   = 9
	opHello     = 10
	opAck       = 11
)

const (
	intentGuilds         = 1 << 0
	intentGuildMessages  = 1 << 9
	intentDirectMessages = 1 << 12
	privilegedIntents    = 1<<1 | 1<<8 | 1<<15

	closeUnknownOp  = 4001
	closeBadToken   = 4004
	closeBadIntents = 4014

	dailyIdentifies = 1000
	maxFrame        = 4096
	maxReplay       = 8192
)

type frame struct {
	Op       int             `json:"op"`
	Data     json.RawMessage `json:"d"`
	Sequence int             `json:"s,omitempty"`
	Event    string          `json:"t,omitempty"`
}

// gateway has room for one session: a new identify replaces it.
type gateway struct {
	session *session
	live    *socket // the session's socket, if it has one

	heartbeat time.Duration
	allowance int
	shards    int
	renewal   time.Duration
	fatalCode int
	greetings []Greeting
}

type session struct {
	id       string
	intents  int
	sequence int
	replay   [][]byte // the latest events, up to sequence
}

// socket's fields are guarded by the server's lock.
type socket struct {
	conn    *websocket.Conn
	queue   [][]byte
	wake    chan struct{}
	stalled bool
	invalid bool // its session was refused
	closing bool // by the server's choice
}

func (c *socket) send(data []byte) {
	if !c.stalled {
		c.queue = append(c.queue, data)
		select {
		case c.wake <- struct{}{}:
		default:
		}
	}
}

func (c *socket) signal(op int, data any) { c.send(encode(frame{Op: op, Data: encode(data)})) }

// invalidate refuses a session, after which the bot must connect anew.
func (c *socket) invalidate() {
	c.invalid = true
	c.signal(opInvalid, false)
}

func (c *socket) close(code int) {
	c.closing = true
	_ = c.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second)) // the bot may have gone
}

func (g *gateway) wants(intent int) bool { return g.session != nil && g.session.intents&intent != 0 }

func (g *gateway) dispatch(event string, data any) {
	if g.session == nil || strings.HasPrefix(event, "GUILD_") && !g.wants(intentGuilds) {
		return
	}
	g.session.sequence++
	// Encoding a frame would scan its data a second time, which load benchmarks feel.
	encoded := fmt.Appendf(nil, `{"t":%q,"s":%d,"op":%d,"d":%s}`, event, g.session.sequence, opDispatch, encode(data))
	g.session.replay = append(g.session.replay[max(len(g.session.replay)-maxReplay, 0):], encoded)
	if g.live != nil {
		g.live.send(encoded)
	}
}

// accept serves one websocket until it ends.
func (s *state) accept(w http.ResponseWriter, r *http.Request) {
	s.workers.Add(1) // a hijacked connection is not waited for by its server
	defer s.workers.Done()
	if s.takeGreeting(NoUpgrade) {
		http.Error(w, "try later", http.StatusServiceUnavailable)
		return
	}
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	ctx, stop := context.WithCancel(s.ctx)
	defer stop()
	context.AfterFunc(ctx, func() { conn.Close() })
	conn.SetReadLimit(maxFrame)

	c := &socket{conn: conn, wake: make(chan struct{}, 1)}
	s.workers.Go(func() { s.flush(ctx, c) })
	if s.takeGreeting(ReconnectForHello) {
		s.change(func() { c.signal(opReconnect, nil) })
	} else {
		s.change(func() { c.signal(opHello, object{"heartbeat_interval": s.gateway.heartbeat.Milliseconds()}) })
	}
	for err == nil {
		var received frame
		if err = conn.ReadJSON(&received); err == nil {
			s.change(func() { s.receive(c, received, r.URL.Path) })
		}
	}
	s.change(func() {
		if s.gateway.live != c {
			return
		}
		s.gateway.live = nil
		if !c.closing && websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway) {
			s.gateway.session = nil
		}
	})
}

func (s *state) flush(ctx context.Context, c *socket) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-c.wake:
		}
		var queue [][]byte
		s.change(func() { queue, c.queue = c.queue, nil })
		for _, data := range queue {
			if c.conn.WriteMessage(websocket.TextMessage, data) != nil {
				return
			}
		}
	}
}

// credentials is the data of an identify or a resume.
type credentials struct {
	Token    string `json:"token"`
	Intents  int    `json:"intents"`
	Session  string `json:"session_id"`
	Sequence int    `json:"seq"`
}

func (s *state) receive(c *socket, received frame, path string) {
	var given credentials
	switch g := &s.gateway; {
	case c.closing || c.stalled:
	case received.Op == opHeartbeat:
		s.stats.Heartbeats++
		c.signal(opAck, nil)
	case received.Op != opIdentify && received.Op != opResume || json.Unmarshal(received.Data, &given) != nil:
		s.reject("the gateway was sent operation %d", received.Op)
		c.close(closeUnknownOp)
	case c.invalid:
		s.reject("the bot identified again on a socket whose session was invalid")
		c.close(closeUnknownOp)
	case s.faults.revoked || strings.TrimPrefix(given.Token, "Bot ") != Token:
		c.close(closeBadToken)
	case received.Op == opIdentify:
		s.identify(c, given.Intents)
	case g.session == nil || g.session.id != given.Session || g.session.sequence-given.Sequence > len(g.session.replay):
		c.invalidate()
	case given.Sequence > g.session.sequence || !strings.HasPrefix(path, "/socket/resume"):
		s.reject("a resume came to %s with sequence %d of %d", path, given.Sequence, g.session.sequence)
		c.invalidate()
	case !g.greet(c):
		s.stats.Resumes++
		g.live = c
		for _, missed := range g.session.replay[len(g.session.replay)-(g.session.sequence-given.Sequence):] {
			c.send(missed)
		}
		g.dispatch("RESUMED", object{})
	}
}

func (s *state) identify(c *socket, intents int) {
	g := &s.gateway
	s.stats.Identifies++
	switch g.allowance--; {
	case g.allowance <= 0:
		s.reject("the day's identifies are spent, which resets the token")
		s.faults.revoked = true
		c.close(closeBadToken)
	case intents&privilegedIntents != 0:
		c.close(closeBadIntents)
	case g.fatalCode != 0:
		c.close(g.fatalCode)
	case !g.greet(c):
		g.session, g.live = &session{id: s.newID(), intents: intents}, c
		joined, stubs := s.joinedServers(), []object{}
		for _, id := range joined {
			stubs = append(stubs, object{"id": id, "unavailable": true})
		}
		g.dispatch("READY", object{
			"v": 9, "user": botUser, "application": object{"id": ApplicationID}, "guilds": stubs,
			"session_id": g.session.id, "resume_gateway_url": s.socketURL("resume"),
		})
		for _, id := range joined {
			g.dispatch("GUILD_CREATE", object{"id": id})
		}
	}
}
