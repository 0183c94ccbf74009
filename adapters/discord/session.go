package discord

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"github.com/rollbot/rollbot/adapters/internal/redact"
)

// A socket may make only a few writes longer than a heartbeat: enough for its
// handshakes, a resume and an identify, and now and then for one more.
const (
	maxHeartbeat = 100 // bytes, under TLS too
	longWrites   = 10
	longWriteGap = 2 * time.Minute
)

var (
	errNotReady     = errors.New("the gateway did not become ready")
	errDropped      = errors.New("the connection ended")
	errIdentifyLoop = errors.New("the gateway keeps asking for another identify")
)

// session is one gateway session, which may be resumed over many sockets. It
// gives discordgo the deadlines and the resume address that it lacks.
type session struct {
	client    *discordgo.Session
	timing    *timing
	socket    atomic.Pointer[socket]
	resumeURL atomic.Pointer[url.URL]
}

func newSession(api *api, dispatch func(*discordgo.Event)) *session {
	client, _ := discordgo.New("Bot " + api.token) // it has no way to fail
	s := &session{client: client, timing: api.timing}
	client.Identify.Intents = intents
	client.LogLevel = discordgo.LogError - 1 // it would print tokens and messages, bypassing our logger
	client.ShouldReconnectOnError = false
	client.ShouldRetryOnRateLimit = false
	client.MaxRestRetries = 0
	client.StateEnabled = false
	client.SyncEvents = true
	client.UserAgent = userAgent
	client.Client = &http.Client{Transport: gatewayLookup{api}, Timeout: api.timing.request}
	client.Dialer = &websocket.Dialer{NetDialContext: s.dial, Proxy: s.redirect}
	client.AddHandler(func(_ *discordgo.Session, event *discordgo.Event) {
		dispatch(event)
		s.watch(event)
	})
	return s
}

// gatewayLookup sends discordgo's one REST call to the configured API.
type gatewayLookup struct{ api *api }

func (g gatewayLookup) RoundTrip(request *http.Request) (response *http.Response, err error) {
	request = request.Clone(request.Context())
	request.Host = ""
	if request.URL, err = url.Parse(g.api.url("/gateway")); err != nil {
		return nil, err
	}
	return g.api.client.Transport.RoundTrip(request)
}

// redirect sends a resume to the address that Discord gave for it. discordgo
// always dials its first address, and this hook alone sees the request in time.
func (s *session) redirect(request *http.Request) (*url.URL, error) {
	if to := s.resumeURL.Load(); to != nil {
		request.Host, request.URL.Host, request.URL.Path = to.Host, to.Host, to.Path
	}
	return http.ProxyFromEnvironment(request)
}

func (s *session) watch(event *discordgo.Event) {
	if event.Type != "READY" && event.Type != "RESUMED" {
		return
	}
	var hello struct {
		ResumeURL string `json:"resume_gateway_url"`
	}
	if json.Unmarshal(event.RawData, &hello) == nil {
		if to, err := url.Parse(hello.ResumeURL); err == nil && to.Host != "" {
			s.resumeURL.Store(to)
		}
	}
	s.socket.Load().markReady()
}

// open identifies or resumes. After an error the session must not be used again.
func (s *session) open(ctx context.Context) (err error) {
	socket := newSocket(ctx, s.timing)
	s.socket.Store(socket)
	defer func() {
		if err != nil {
			socket.cut(err)
		}
	}()

	// Open deadlocks on some first frames, so it is never waited for outright.
	deadline := time.After(s.timing.open)
	opened := make(chan error, 1)
	go func() { opened <- s.client.Open() }()
	select {
	case err := <-opened:
		if err != nil {
			return redact.URL(err)
		}
	case <-deadline:
		return errNotReady
	case <-ctx.Done():
		return ctx.Err()
	}

	// Open returns after any frame at all, a refusal included.
	select {
	case <-socket.ready:
		return nil
	case <-socket.released:
		return context.Cause(socket.alive)
	case <-deadline:
	case <-ctx.Done():
	}
	return errNotReady
}

// wait returns why the connection ended, once discordgo has let go of it.
func (s *session) wait(ctx context.Context) error {
	socket := s.socket.Load()
	select {
	case <-socket.released:
	case <-ctx.Done():
		// Close sends its frame at once, and then sleeps for a second.
		go s.client.Close()
		time.Sleep(s.timing.farewell)
		socket.cut(ctx.Err())
	}
	return context.Cause(socket.alive)
}

func (s *session) dial(_ context.Context, network, address string) (net.Conn, error) {
	socket := s.socket.Load()
	conn, err := new(net.Dialer).DialContext(socket.alive, network, address)
	if err != nil {
		return nil, err
	}
	socket.Conn = conn
	context.AfterFunc(socket.alive, func() { conn.Close() })
	return socket, nil
}

// socket is the connection beneath one websocket.
type socket struct {
	net.Conn
	silence time.Duration
	long    *rate.Limiter

	alive context.Context
	// cut drops the connection without a closing frame. discordgo's would
	// carry code 1000, which forfeits the resume.
	cut context.CancelCauseFunc

	ready, released         chan struct{}
	markReady, markReleased func()
}

func newSocket(ctx context.Context, timing *timing) *socket {
	s := &socket{
		silence: timing.silence,
		long:    rate.NewLimiter(rate.Every(longWriteGap), longWrites),
		ready:   make(chan struct{}), released: make(chan struct{}),
	}
	s.alive, s.cut = context.WithCancelCause(context.WithoutCancel(ctx))
	s.markReady = sync.OnceFunc(func() { close(s.ready) })
	s.markReleased = sync.OnceFunc(func() { close(s.released) })
	return s
}

// Read gives up on a stalled socket long before discordgo's five missed heartbeats.
func (s *socket) Read(p []byte) (n int, err error) {
	if err = s.SetReadDeadline(time.Now().Add(s.silence)); err == nil {
		n, err = s.Conn.Read(p)
	}
	if err != nil {
		s.cut(err)
	}
	return n, err
}

// Write ends a loop of identifies, which discordgo sends as fast as the gateway
// refuses them.
func (s *socket) Write(p []byte) (int, error) {
	if len(p) > maxHeartbeat && !s.long.Allow() {
		s.cut(errIdentifyLoop)
	}
	if err := context.Cause(s.alive); err != nil {
		return 0, err
	}
	return s.Conn.Write(p)
}

func (s *socket) Close() error {
	s.cut(errDropped)
	s.markReleased()
	return nil
}
