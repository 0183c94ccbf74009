// Package slacktest is a strict fake of Slack, on loopback.
//
// It serves the Web API, OAuth, response URLs, files and Socket Mode, or delivers signed
// HTTP requests, and refuses what Slack is documented to refuse. People act and
// look through [adaptertest.Driver]. A malformed call or an echoed command also
// fails the test when it ends.
package slacktest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	sdk "github.com/slack-go/slack"
	"golang.org/x/time/rate"

	"github.com/rollbot/rollbot/adapters/slack"
	"github.com/rollbot/rollbot/bot/chat"
)

// The credentials that the fake accepts, and the ids of the first workspace's
// installation. Every other bot token starts with the first's.
const (
	BotToken      = "xoxb-fake-bot-token"
	AppToken      = "xapp-fake-app-token"
	SigningSecret = "fake-signing-secret"
	ClientID      = "1234.5678"
	ClientSecret  = "fake-client-secret"

	WorkspaceID = "T0WORKSPACE"
	BotUserID   = "U0ROLLBOT"
	botID       = "B0ROLLBOT"
)

// Config sets up the fake. Timings left at zero are Slack's own, but for waits
// of minutes.
type Config struct {
	// Catalog is what the installed app offers.
	Catalog chat.Catalog
	// Distributed is an app that anybody may install, and that is not in the
	// Marketplace. It gets one page of 15 messages of history a minute.
	Distributed bool
	// RateScale multiplies every rate limit.
	RateScale float64
	// AckDeadline is how long an acknowledgement or a trigger may take: 3 s.
	AckDeadline time.Duration
	// RetryPause comes before an event's second retry, and five times over
	// before its third: 1 s, where Slack has a minute.
	RetryPause time.Duration
	// PingInterval is the time between a socket's pings: 5 s.
	PingInterval time.Duration
	// FileDelay is how long an upload takes to become usable: 50 ms.
	FileDelay time.Duration
	// Now, if set, is a simulated clock for messages' times and rate limits.
	// Uploads are then usable at once.
	Now func() time.Time
}

// Server is one workspace of the fake. It is safe for concurrent use.
type Server struct {
	*state
	apiServer
	scenario
}

type (
	// apiServer answers the bot's calls.
	apiServer struct{ *state }
	// sender delivers requests to the bot, by socket or by HTTP.
	sender struct{ *state }
	// scenario holds the methods with which a test arranges accounts and faults.
	scenario struct{ sender }
)

// state is what the parts of a [Server] share: one workspace.
type state struct {
	*service
	teamID, teamName, botUser string
	// token is the latest bot token, or empty if the app has never been installed.
	token        string
	scopes       []string
	users        map[string]*user
	channels     map[string]*channel
	limits       map[string]*rate.Limiter
	faults       []*Fault
	drawFault    func(method string) *Fault
	calls        map[string]int
	noUploads    bool
	scopesHidden bool
}

// service is what all workspaces share.
type service struct {
	config   Config
	manifest sdk.Manifest
	http     *httptest.Server
	client   *http.Client
	closed   chan struct{}
	// first also takes the calls that belong to no workspace.
	first *state

	mu          sync.Mutex
	serial      int
	lastStamp   int64
	tokens      map[string]*state
	tokenFaults map[string]string // by token, the error that it now gets
	codes       map[string]*consent
	files       map[string]*file
	grants      *lru.Cache[string, *grant]
	connections int
	limited     int
	violations  []string

	tickets     map[string]bool
	sockets     []*socket
	requestURLs []string
	turn        int
	pending     map[string]*pendingAck
	latencies   []time.Duration
	missed      int
	lastRequest request
}

// liveGrants is several minutes' worth of requests at full load.
const liveGrants = 200_000

// New starts a workspace that has installed the app of [slack.Manifest], and stops
// it when the test ends.
func New(t testing.TB, config Config) *Server {
	t.Helper()
	config.RateScale = cmp.Or(config.RateScale, 1)
	config.AckDeadline = cmp.Or(config.AckDeadline, 3*time.Second)
	config.RetryPause = cmp.Or(config.RetryPause, time.Second)
	config.PingInterval = cmp.Or(config.PingInterval, 5*time.Second)
	if config.Now == nil {
		config.Now, config.FileDelay = time.Now, cmp.Or(config.FileDelay, 50*time.Millisecond)
	}
	grants, _ := lru.New[string, *grant](liveGrants) // Fails only for a size below one.
	shared := &service{
		config:      config,
		client:      &http.Client{Timeout: config.AckDeadline, Transport: &http.Transport{MaxIdleConnsPerHost: 256}},
		closed:      make(chan struct{}),
		tokens:      map[string]*state{},
		tokenFaults: map[string]string{},
		codes:       map[string]*consent{},
		files:       map[string]*file{},
		grants:      grants,
		tickets:     map[string]bool{},
		pending:     map[string]*pendingAck{},
	}
	s := shared.newWorkspace(WorkspaceID, "Puzzlers")
	s.first, s.token, s.botUser, s.tokens[BotToken] = s.state, BotToken, BotUserID, s.state
	manifest, err := slack.Manifest(config.Catalog, "")
	if err == nil {
		err = json.Unmarshal(manifest, &s.manifest)
	}
	if err = cmp.Or(err, checkManifest(s.manifest)); err != nil {
		t.Fatalf("Slack would refuse the manifest: %v", err)
	}
	s.scopes = slices.Clone(s.manifest.OAuthConfig.Scopes.Bot)

	shortNames().Replace("") // Built now, so that no request waits for it.

	routes := http.NewServeMux()
	routes.HandleFunc("/api/{method}", s.serveAPI)
	routes.HandleFunc("POST /api/"+oauthAccess, s.serveAccess)
	routes.HandleFunc("POST /respond/{grant}", s.serveResponseURL)
	routes.HandleFunc("POST /upload/{file}", s.serveUpload)
	routes.HandleFunc("GET /files/{file}", s.serveDownload)
	routes.HandleFunc("GET /signin", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Sign in</html>") })
	routes.HandleFunc("GET /link/{ticket}", s.serveSocket)
	s.http = httptest.NewUnstartedServer(routes)
	s.http.Config.ConnState = s.countConnection
	s.http.Start()

	t.Cleanup(func() {
		close(s.closed)
		s.DropSockets()
		s.http.Close()
		s.client.CloseIdleConnections()
		for _, violation := range s.TakeViolations() {
			t.Errorf("Slack would object: %s", violation)
		}
	})
	return s
}

// NewWorkspace adds a workspace, which has yet to install the app. Channels and
// users get the ids that their names have in every other.
func (s *Server) NewWorkspace(name string) *Server { return s.newWorkspace(idOf("T", name), name) }

func (s *service) newWorkspace(id, name string) *Server {
	w := &state{
		service: s, teamID: id, teamName: name,
		users:     map[string]*user{},
		channels:  map[string]*channel{},
		limits:    map[string]*rate.Limiter{},
		drawFault: func(string) *Fault { return nil },
		calls:     map[string]int{},
	}
	return &Server{w, apiServer{w}, scenario{sender{w}}}
}

// in returns the API of the workspace that find names, or else the first's.
func (s *service) in(find func() *state) *apiServer {
	defer s.lock()()
	return &apiServer{cmp.Or(find(), s.first)}
}

// APIURL is the value for SLACK_API_URL.
func (s *Server) APIURL() string { return s.http.URL + "/api" }

// Calls counts the workspace's calls of a Web API method, or of [ResponseURL], refused or not.
func (s *Server) Calls(method string) int {
	defer s.lock()()
	return s.calls[method]
}

// RateLimited counts the calls, in every workspace, that were past a rate limit.
func (s *Server) RateLimited() int {
	defer s.lock()()
	return s.limited
}

// Connections counts the TCP connections that have been made to the fake.
func (s *Server) Connections() int {
	defer s.lock()()
	return s.connections
}

// TakeViolations returns what the bot has done that Slack forbids, and forgives it.
func (s *Server) TakeViolations() []string {
	defer s.lock()()
	violations := s.violations
	s.violations = nil
	return violations
}

// lock returns its own undoing. Unexported methods expect the lock to be held,
// unless they serve or deliver a request.
func (s *service) lock() (unlock func()) {
	s.mu.Lock()
	return s.mu.Unlock
}

func (s *state) newID(prefix string) string {
	s.serial++
	return fmt.Sprintf("%s%09d", prefix, s.serial)
}

func (s *state) countConnection(_ net.Conn, state http.ConnState) {
	if state == http.StateNew {
		defer s.lock()()
		s.connections++
	}
}
