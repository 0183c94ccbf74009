package discordtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"mime"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	maxFile    = 10 << 20
	maxRequest = 25 << 20
)

// operation is a method and a path, as the OpenAPI file spells them.
type operation struct{ method, path string }

// endpoint is one REST route. Its handler runs under the server's lock.
type endpoint struct {
	operation
	route  Route
	handle func(*apiServer, *request) (any, *refusal)
}

const (
	webhookPath  = "/webhooks/{webhook_id}/{webhook_token}"
	messagesPath = "/channels/{channel_id}/messages"
	appPath      = "/applications/{application_id}"
)

var callbackOperation = operation{"POST", "/interactions/{interaction_id}/{interaction_token}/callback"}

var endpoints = []endpoint{
	{callbackOperation, Answers, (*apiServer).callback},
	{operation{"POST", webhookPath}, FollowUps, (*apiServer).followUp},
	{operation{"PATCH", webhookPath + "/messages/{message_id}"}, ReplyEdits, (*apiServer).editReply},
	{operation{"DELETE", webhookPath + "/messages/{message_id}"}, ReplyEdits, (*apiServer).deleteReply},
	{operation{"POST", messagesPath}, Posts, (*apiServer).post},
	{operation{"PATCH", messagesPath + "/{message_id}"}, PostEdits, (*apiServer).editPost},
	{operation{"GET", messagesPath}, History, (*apiServer).history},
	{operation{"POST", "/channels/{channel_id}/typing"}, Other, (*apiServer).typing},
	{operation{"GET", "/channels/{channel_id}"}, Other, (*apiServer).getChannel},
	{operation{"PUT", appPath + "/commands"}, Registration, (*apiServer).register},
	{operation{"PUT", appPath + "/guilds/{guild_id}/commands"}, Registration, (*apiServer).register},
	{operation{"GET", appPath + "/commands"}, Other, (*apiServer).getCommands},
	{operation{"GET", appPath + "/guilds/{guild_id}/commands"}, Other, (*apiServer).getCommands},
	{operation{"GET", "/applications/@me"}, Other, (*apiServer).getApplication},
	{operation{"GET", "/users/@me"}, Other, (*apiServer).getUser},
	{operation{"POST", "/users/@me/channels"}, Directs, (*apiServer).openDirect},
	{operation{"GET", "/users/@me/guilds"}, Other, (*apiServer).getServers},
	{operation{"GET", "/guilds/{guild_id}"}, Other, (*apiServer).getServer},
	{operation{"GET", "/guilds/{guild_id}/members/{user_id}"}, Other, (*apiServer).getMember},
	{operation{"GET", "/gateway"}, Other, (*apiServer).getGateway},
	{operation{"GET", "/gateway/bot"}, Other, (*apiServer).getGateway},
}

// request is a call whose body has been read.
type request struct {
	*http.Request
	answer http.Header
	body   []byte
	files  map[string][]byte // by the n of files[n]
}

// refusal is an error as Discord sends it.
type refusal struct {
	status int
	// blame marks a mistake of the bot's, as against the state of the world.
	blame      bool
	Code       int     `json:"code"`
	Message    string  `json:"message"`
	Errors     object  `json:"errors,omitempty"`
	RetryAfter float64 `json:"retry_after,omitempty"`
	Global     bool    `json:"global,omitempty"`
}

var (
	unauthorised   = &refusal{status: http.StatusUnauthorized, Message: "401: Unauthorized"}
	unknownChannel = &refusal{status: http.StatusNotFound, Code: 10003, Message: "Unknown Channel"}
	unknownServer  = &refusal{status: http.StatusNotFound, Code: 10004, Message: "Unknown Guild"}
	unknownMessage = &refusal{status: http.StatusNotFound, Code: 10008, Message: "Unknown Message"}
	unknownWebhook = &refusal{status: http.StatusNotFound, Code: 10015, Message: "Unknown Webhook"}
	tooLate        = &refusal{status: http.StatusNotFound, Code: 10062, Message: "Unknown interaction"}
	answeredTwice  = &refusal{status: http.StatusBadRequest, Code: 40060, Message: "Interaction has already been acknowledged."}
	noAccess       = &refusal{status: http.StatusForbidden, Code: 50001, Message: "Missing Access"}
	notTheAuthor   = &refusal{status: http.StatusForbidden, Code: 50005, Message: "Cannot edit a message authored by another user", blame: true}
	noPermission   = &refusal{status: http.StatusForbidden, Code: 50013, Message: "Missing Permissions"}
	notText        = &refusal{status: http.StatusBadRequest, Code: 50008, Message: "Cannot send messages in a non-text channel"}
	archivedThread = &refusal{status: http.StatusBadRequest, Code: 50083, Message: "Thread is archived"}
	lockedThread   = &refusal{status: http.StatusForbidden, Code: 160005, Message: "Thread is locked"}
	expiredToken   = &refusal{status: http.StatusUnauthorized, Code: 50027, Message: "Invalid Webhook Token"}
	cannotReply    = &refusal{status: http.StatusBadRequest, Code: 160002, Message: "Cannot reply without permission to read message history"}
	neverJoined    = &refusal{status: http.StatusForbidden, Code: 50001, Message: "Missing Access", blame: true}
	tooManyReplies = &refusal{status: http.StatusBadRequest, Code: 40094, Message: "This interaction has hit the maximum number of follow up messages", blame: true}
	emptyMessage   = &refusal{status: http.StatusBadRequest, Code: 50006, Message: "Cannot send an empty message", blame: true}
	tooLarge       = &refusal{status: http.StatusRequestEntityTooLarge, Code: 40005, Message: "Request entity too large", blame: true}
)

func invalid(err error) *refusal {
	return &refusal{status: http.StatusBadRequest, Code: 50035, Message: "Invalid Form Body", Errors: object{"why": err.Error()}, blame: true}
}

func rateLimited(wait time.Duration, global bool) *refusal {
	return &refusal{status: http.StatusTooManyRequests, Message: "You are being rate limited.", RetryAfter: wait.Seconds(), Global: global}
}

func (s *apiServer) routes() http.Handler {
	mux := http.NewServeMux()
	for _, e := range endpoints {
		mux.HandleFunc(e.method+" /api/v10"+e.path, func(w http.ResponseWriter, r *http.Request) { s.serve(w, r, e) })
	}
	mux.HandleFunc("GET /attachments/{id}", s.download)
	mux.HandleFunc("GET /socket/", s.accept)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		s.change(func() { s.reject("%s %s is no route", r.Method, r.URL.Path) })
		http.NotFound(w, r)
	})
	return mux
}

func (s *apiServer) serve(w http.ResponseWriter, r *http.Request, e endpoint) {
	call := &request{Request: r, answer: w.Header()}
	var result any
	refused := call.read()
	if refused == nil {
		refused = s.validate(e.operation, call.body)
	}

	s.mu.Lock()
	s.stats.Calls[e.route]++
	fault, faulty := s.faults.next(e.route)
	if faulty {
		s.stats.Faults++
	}
	if refused == nil && (!faulty || fault.Happened) {
		if refused = s.admit(r, e); refused == nil {
			result, refused = e.handle(s, call)
		}
	}
	if refused != nil && refused.blame {
		s.reject("%s %s: %s %v", e.method, e.path, refused.Message, refused.Errors)
	}
	s.mu.Unlock()

	switch {
	case faulty:
		s.applyFault(w, r, fault)
	case refused != nil:
		s.refuse(w, refused)
	case result == nil:
		w.WriteHeader(http.StatusNoContent)
	default:
		writeJSON(w, http.StatusOK, result)
	}
}

// admit checks who is calling, and how often.
func (s *apiServer) admit(r *http.Request, e endpoint) *refusal {
	switch {
	case !strings.HasPrefix(r.UserAgent(), "DiscordBot ("):
		return invalid(fmt.Errorf("the user agent %q is not a bot's", r.UserAgent()))
	case e.route == Answers || e.route == FollowUps || e.route == ReplyEdits || e.path == "/gateway":
		return nil
	case s.faults.revoked || r.Header.Get("Authorization") != "Bot "+Token:
		return unauthorised
	}
	return s.limitGlobally()
}

func (s *apiServer) refuse(w http.ResponseWriter, refused *refusal) {
	if refused.status == http.StatusTooManyRequests {
		s.change(func() { s.stats.RateLimited++ })
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(refused.RetryAfter))))
	}
	writeJSON(w, refused.status, refused)
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the bot may have gone
}

// read takes in a JSON or multipart body.
func (r *request) read() *refusal {
	body, err := io.ReadAll(io.LimitReader(r.Body, maxRequest+1))
	kind, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch {
	case err != nil:
		return &refusal{status: http.StatusBadRequest, Message: "the request was cut short"}
	case len(body) > maxRequest:
		return tooLarge
	case kind == "multipart/form-data":
		return r.readParts(multipart.NewReader(bytes.NewReader(body), parameters["boundary"]))
	case len(body) == 0 && kind == "", len(body) > 0 && kind == "application/json":
		r.body = body
		return nil
	}
	return invalid(fmt.Errorf("%d bytes of content type %q", len(body), kind))
}

func (r *request) readParts(parts *multipart.Reader) *refusal {
	r.files = map[string][]byte{}
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return invalid(err)
		}
		data, err := io.ReadAll(part)
		n, isFile := strings.CutPrefix(part.FormName(), "files[")
		switch {
		case err != nil:
			return invalid(err)
		case len(data) > maxFile:
			return tooLarge
		case part.FormName() == "payload_json":
			r.body = data
		case isFile && part.FileName() != "":
			r.files[strings.TrimSuffix(n, "]")] = data
		default:
			return invalid(fmt.Errorf("a part named %q", part.FormName()))
		}
	}
}

// checked is a body that knows Discord's rules for itself.
type checked interface{ check() error }

// decode is stricter than Discord in one way: a misspelt key, which Discord
// would silently ignore, is refused.
func decode(data []byte, into checked) *refusal {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return invalid(err)
	}
	if err := into.check(); err != nil {
		return invalid(err)
	}
	return nil
}

func (s *apiServer) download(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	data, found := s.uploads[r.PathValue("id")]
	if r.Header.Get("Authorization") != "" {
		s.reject("the bot sent its token to the file host")
	}
	s.mu.Unlock()
	if !found || r.FormValue("hm") != idOf("link", r.PathValue("id")) {
		http.NotFound(w, r)
		return
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
}
