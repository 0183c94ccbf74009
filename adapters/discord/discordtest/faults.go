package discordtest

import (
	"net/http"
	"strconv"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/bot/chat"
)

// Route is a kind of request that the bot makes.
type Route string

// The routes.
const (
	Posts        Route = "post"         // a new message in a channel
	PostEdits    Route = "post edit"    // an edit of one
	History      Route = "history"      // a look at a channel's messages
	Answers      Route = "answer"       // a first answer by the callback route
	FollowUps    Route = "follow-up"    // a further reply to an interaction
	ReplyEdits   Route = "reply edit"   // an edit or deletion of a reply
	Directs      Route = "direct"       // the opening of a direct conversation
	Registration Route = "registration" // of the commands
	Other        Route = "other"        // look-ups, and the typing sign
)

// Fault is what one request gets in place of its answer. The zero Fault cuts
// the connection.
type Fault struct {
	// Happened lets the request take effect first.
	Happened bool
	// Hang answers nothing until the bot gives up.
	Hang bool
	// Status is the HTTP status. Without a Code, the body is a proxy's page.
	Status, Code int
	// Wait makes it a 429, for every route if Global.
	Wait   time.Duration
	Global bool
	// Ban makes it the 429 of a ban on the address. Only a header tells of the Wait, if there is one.
	Ban Ban
}

// Ban is the form in which a ban comes.
type Ban uint8

// The forms of a ban.
const (
	PageBan Ban = iota + 1
	JSONBan
)

type faults struct {
	queued      map[Route][]Fault
	revoked     bool
	duplicates  int // extra copies of each interaction
	random      randomFaults
	nonces      map[string]nonceUse
	global      bucket
	globalLimit int
	postLimit   int
	postWindow  time.Duration
}

// Fail gives each fault to one of the next requests on a route.
func (s *scenario) Fail(route Route, faults ...Fault) {
	s.change(func() { s.faults.queued[route] = append(s.faults.queued[route], faults...) })
}

// EnforceGlobalLimit answers 429 past Discord's 50 requests a second.
// Interactions' routes are exempt.
func (s *scenario) EnforceGlobalLimit() { s.change(func() { s.faults.globalLimit = 50 }) }

// LimitPosts allows each channel so many posts in a window, and says so in headers.
func (s *scenario) LimitPosts(posts int, window time.Duration) {
	s.change(func() { s.faults.postLimit, s.faults.postWindow = posts, window })
}

// DeliverTwice sends each later interaction twice: down the gateway, or to two
// of the endpoints at once.
func (s *scenario) DeliverTwice() { s.change(func() { s.faults.duplicates = 1 }) }

// ForgetNonces lets the few minutes pass in which a nonce stops a second post.
func (s *scenario) ForgetNonces() { s.change(func() { clear(s.faults.nonces) }) }

// RevokeToken refuses the bot's token from now on, and closes its socket.
func (s *scenario) RevokeToken() {
	s.change(func() { s.faults.revoked = true })
	s.CloseSocket(closeBadToken)
}

// DeleteMessage deletes a message, as a moderator would.
func (s *scenario) DeleteMessage(seat adaptertest.Seat, id chat.MessageID) {
	s.change(func() { s.channelOf(seat).remove(string(id)) })
}

// RemoveBot takes the bot out of a server.
func (s *scenario) RemoveBot(server string) {
	s.change(func() {
		left := s.serverNamed(server)
		left.removed = true
		s.gateway.dispatch("GUILD_DELETE", object{"id": left.id})
	})
}

// InviteBot adds the bot to a server, or ends its outage.
func (s *scenario) InviteBot(server string) {
	s.change(func() {
		if known := s.servers[idOf("server", server)]; known != nil {
			known.removed, known.neverJoined = false, false
			s.gateway.dispatch("GUILD_CREATE", object{"id": known.id})
		} else {
			s.serverNamed(server) // which announces it
		}
	})
}

// Outage tells the bot that a server is unavailable.
func (s *scenario) Outage(server string) {
	s.change(func() {
		s.gateway.dispatch("GUILD_DELETE", object{"id": s.serverNamed(server).id, "unavailable": true})
	})
}

func (s *state) change(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (f *faults) next(route Route) (fault Fault, ok bool) {
	if queue := f.queued[route]; len(queue) > 0 {
		f.queued[route] = queue[1:]
		return queue[0], true
	}
	return f.random.next()
}

// applyFault answers a request with a fault.
func (s *apiServer) applyFault(w http.ResponseWriter, r *http.Request, fault Fault) {
	switch {
	case fault.Ban != 0:
		s.ban(w, fault)
	case fault.Wait > 0:
		s.refuse(w, rateLimited(fault.Wait, fault.Global))
	case fault.Code != 0:
		s.refuse(w, &refusal{status: fault.Status, Code: fault.Code, Message: http.StatusText(fault.Status)})
	case fault.Status != 0:
		w.Header().Set("Retry-After", "1")
		http.Error(w, "<html>cannot serve "+r.URL.Path+"</html>", fault.Status)
	default:
		if fault.Hang {
			select {
			case <-r.Context().Done():
			case <-s.ctx.Done():
			}
		}
		panic(http.ErrAbortHandler)
	}
}

func (s *apiServer) ban(w http.ResponseWriter, fault Fault) {
	s.change(func() { s.stats.RateLimited++ })
	if fault.Wait > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(fault.Wait.Seconds())))
	}
	if fault.Ban == JSONBan {
		writeJSON(w, http.StatusTooManyRequests, refusal{Message: "You are being blocked from accessing our API temporarily."})
	} else {
		http.Error(w, "<html>Access denied</html>", http.StatusTooManyRequests)
	}
}

// bucket counts requests in a window that opens with the first of them.
type bucket struct {
	used  int
	reset time.Time
}

func (b *bucket) take(now time.Time, limit int, window time.Duration) (remaining int, reset time.Duration) {
	if !now.Before(b.reset) {
		b.used, b.reset = 0, now.Add(window)
	}
	b.used++
	return limit - b.used, b.reset.Sub(now)
}

func (s *apiServer) limitGlobally() *refusal {
	if s.faults.globalLimit > 0 {
		if remaining, reset := s.faults.global.take(s.now(), s.faults.globalLimit, time.Second); remaining < 0 {
			return rateLimited(reset, true)
		}
	}
	return nil
}

func (s *apiServer) limitPosts(c *channel, header http.Header) *refusal {
	if s.faults.postLimit == 0 {
		return nil
	}
	remaining, reset := c.posts.take(s.now(), s.faults.postLimit, s.faults.postWindow)
	header.Set("X-RateLimit-Remaining", strconv.Itoa(max(remaining, 0)))
	header.Set("X-RateLimit-Reset-After", strconv.FormatFloat((reset+time.Millisecond).Seconds(), 'f', 3, 64))
	if remaining < 0 {
		return rateLimited(reset, false)
	}
	return nil
}
