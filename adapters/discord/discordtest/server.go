// Package discordtest is a strict stand-in for Discord on the loopback
// interface: its gateway, its REST API, its file host and its signed requests.
//
// A [Server] is an [adaptertest.Driver], so a test acts and reads as people do.
// It refuses what Discord refuses, and a request refused as malformed fails the
// test. Where the environment variable ROLLBOT_DISCORD_OPENAPI names Discord's
// gzipped OpenAPI file, bodies are validated against that too.
//
// A seat's channel named like "lobby/talk" is a thread in "lobby". A seat's
// server may be [Groups].
//
// It shares no code with the adapter or discordgo, so that it cannot share a
// mistake with them.
package discordtest

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/bot/chat"
)

const (
	// Token is the only bot token that a server accepts.
	Token = "discordtest.bot-token"
	// InteractionTokenPrefix starts every interaction's token, so that a test
	// can look for them in a log.
	InteractionTokenPrefix = "discordtest.interaction-token."
	// ApplicationID is the id of the application.
	ApplicationID = "900000000000000001"
	// BotID is the id of the application's bot user.
	BotID = "900000000000000002"

	// maxReported keeps a load test's failure readable.
	maxReported = 10
)

// Server is a fake Discord. It is safe for concurrent use.
type Server struct {
	*state
	apiServer
	scenario
}

type (
	// apiServer answers the bot's REST calls.
	apiServer struct{ *state }
	// scenario holds the methods with which a test arranges channels and faults.
	scenario struct{ *state }
)

// state is what the parts of a [Server] share.
type state struct {
	http    *httptest.Server
	client  *http.Client
	key     ed25519.PrivateKey
	schemas map[operation]validator
	ctx     context.Context // ends with the test
	workers sync.WaitGroup

	mu           sync.Mutex
	now          func() time.Time
	roles        map[string]bool        // whether each is mentionable, by name
	departed     map[string]bool        // by "server/user"
	people       map[chat.UserID]string // the names of those who have acted
	installation string
	installed    map[string]bool // by the name of the user whose account has the application
	lastID       uint64
	servers      map[string]*server
	channels     map[string]*channel
	uploads      map[string][]byte
	interactions map[string]*interaction // by token
	commands     map[string][]command    // by server id, or "" for everywhere
	endpoints    []string
	deadline     time.Duration // for an interaction's first answer
	gateway      gateway
	faults       faults
	stats        Stats
	rejections   []string
}

// New starts a server, which stops when the test ends. Interactions go by the
// gateway until [Server.DeliverTo] is called.
func New(t testing.TB) *Server {
	t.Helper()
	schemas, err := loadSchemas()
	if err != nil {
		t.Fatalf("reading the OpenAPI file: %v", err)
	}
	ctx, stop := context.WithCancel(context.Background())
	shared := &state{
		client:   &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 512}},
		key:      ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)),
		schemas:  schemas,
		ctx:      ctx,
		now:      time.Now,
		people:   map[chat.UserID]string{},
		roles:    map[string]bool{},
		departed: map[string]bool{},
		installation: `{"0": {"oauth2_install_params": {"scopes": ["applications.commands", "bot"], "permissions": "` + usual.String() + `"}},
			"1": {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}}`,
		installed:    map[string]bool{},
		servers:      map[string]*server{},
		channels:     map[string]*channel{},
		uploads:      map[string][]byte{},
		interactions: map[string]*interaction{},
		commands:     map[string][]command{},
		deadline:     answerDeadline,
		gateway:      gateway{heartbeat: 41250 * time.Millisecond, allowance: dailyIdentifies},
		faults:       faults{queued: map[Route][]Fault{}, nonces: map[string]nonceUse{}},
		stats:        Stats{Calls: map[Route]int{}},
	}
	s := &Server{shared, apiServer{shared}, scenario{shared}}
	s.serverNamed("")
	s.http = httptest.NewUnstartedServer(s.routes())
	s.http.Config.ConnState = s.countConnection
	s.http.Start()
	t.Cleanup(func() {
		stop()
		s.http.Close()
		s.workers.Wait()
		s.client.CloseIdleConnections()
		rejections := s.TakeRejections()
		for _, rejection := range rejections[:min(len(rejections), maxReported)] {
			t.Errorf("Discord would refuse this: %s", rejection)
		}
	})
	return s
}

// APIURL is the value for DISCORD_API_URL.
func (s *Server) APIURL() string { return s.http.URL + "/api" }

// PublicKey is the value for DISCORD_PUBLIC_KEY.
func (s *state) PublicKey() string { return hex.EncodeToString(s.key[ed25519.SeedSize:]) }

// DeliverTo sends interactions as signed requests to each of the URLs in turn,
// as a load balancer would. With none, they go by the gateway again.
func (s *Server) DeliverTo(urls ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endpoints = slices.Clone(urls)
}

// SetAnswerDeadline replaces the three seconds that a first answer has, for a
// test that is not about speed.
func (s *Server) SetAnswerDeadline(deadline time.Duration) {
	s.change(func() { s.deadline = deadline })
}

// SetClock replaces the clock behind ids, nonces, rate limits and time-outs.
// Call it before the first message, as ids never go down.
func (s *Server) SetClock(now func() time.Time) { s.change(func() { s.now = now }) }

// Ready reports whether commands are registered and have somewhere to go.
func (s *Server) Ready() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.commands) > 0 && (len(s.endpoints) > 0 || s.gateway.live != nil)
}

// Place returns the ids of a seat's server and channel, and makes them if they are new.
func (s *Server) Place(seat adaptertest.Seat) chat.Place {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.channelOf(seat)
	return chat.Place{Platform: "discord", Server: chat.ServerID(c.serverID()), Channel: chat.ChannelID(c.id)}
}

// UserID returns the id of the user with a name.
func UserID(name string) chat.UserID { return chat.UserID(idOf("user", name)) }

// RoleID returns the id of the role with a name.
func RoleID(name string) chat.RoleID { return chat.RoleID(idOf("role", name)) }

// TakeRejections returns, and excuses, the requests refused so far for being
// malformed or out of turn.
func (s *Server) TakeRejections() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	taken := s.rejections
	s.rejections = nil
	return taken
}

func (s *state) reject(format string, args ...any) {
	s.rejections = append(s.rejections, fmt.Sprintf(format, args...))
}
