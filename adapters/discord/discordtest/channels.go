package discordtest

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/rollbot/rollbot/bot/chat"
)

// nonceLife is the "few minutes" for which Discord remembers a nonce.
const nonceLife = 3 * time.Minute

// nonceUse is the post that a nonce came with.
type nonceUse struct {
	channel *channel
	message *message
	at      time.Time
}

// channelFor returns the request's channel, if the bot has the permissions there.
func (s *apiServer) channelFor(r *request, needed Permission) (*channel, *refusal) {
	switch c := s.channels[r.PathValue("channel_id")]; {
	case c == nil || c.deleted:
		return nil, unknownChannel
	case c.neverHadBot():
		return nil, neverJoined
	case c.lacks(ViewChannel) || !c.hasBot():
		return nil, noAccess
	case c.lacks(needed) || len(r.files) > 0 && c.lacks(AttachFiles):
		return nil, noPermission
	case needed&SendMessages == 0:
		return c, nil
	case c.server != nil && s.now().Before(c.server.timeoutEnd):
		return nil, noPermission
	case c.locked:
		return nil, lockedThread
	case c.kind == ForumChannel:
		return nil, notText
	default:
		return c, nil
	}
}

func (s *apiServer) post(r *request) (any, *refusal) {
	var body messageBody
	c, refused := s.channelFor(r, SendMessages)
	if refused != nil {
		return nil, refused
	}
	if refused := cmp.Or(s.limitPosts(c, r.answer), decode(r.body, &body)); refused != nil {
		return nil, refused
	}
	// A nonce is matched by author alone, whatever the channel.
	if earlier, used := s.faults.nonces[body.Nonce]; used && body.EnforceNonce && s.now().Sub(earlier.at) < nonceLife {
		if earlier.channel.find(earlier.message.id) == nil {
			return nil, unknownMessage
		}
		return s.describe(c, earlier.message, false), nil
	}
	switch to := body.Reference; {
	case body.Flags != 0:
		return nil, invalid(errors.New("only a reply to an interaction can be ephemeral"))
	case to != nil && c.lacks(ReadMessageHistory):
		return nil, cannotReply
	case to != nil && c.find(to.MessageID) == nil && (to.MustExist == nil || *to.MustExist):
		return nil, invalid(errors.New("a reply to an unknown message"))
	}
	m := &message{reply: body.Reference != nil}
	if refused := s.write(m, &body, r.files); refused != nil {
		return nil, refused
	}
	s.add(c, m, false)
	c.archived = false
	if body.Nonce != "" {
		s.faults.nonces[body.Nonce] = nonceUse{c, m, s.now()}
	}
	return s.describe(c, m, false), nil
}

func (s *apiServer) editPost(r *request) (any, *refusal) {
	c, refused := s.channelFor(r, 0)
	if refused != nil {
		return nil, refused
	}
	switch m := c.find(r.PathValue("message_id")); {
	case m == nil || m.onlyFor != "":
		return nil, unknownMessage
	case c.archived:
		return nil, archivedThread
	case m.author != "":
		return nil, notTheAuthor
	default:
		return s.edit(c, m, r.body, r.files)
	}
}

// edit cannot change who sees a message, whatever its flags say.
func (s *apiServer) edit(c *channel, m *message, data []byte, uploads map[string][]byte) (any, *refusal) {
	var body messageBody
	if refused := decode(data, &body); refused != nil {
		return nil, refused
	}
	if refused := s.write(m, &body, uploads); refused != nil {
		return nil, refused
	}
	c.touch()
	return s.describe(c, m, false), nil
}

// history lists the messages just after an id, newest first.
func (s *apiServer) history(r *request) (any, *refusal) {
	c, refused := s.channelFor(r, 0)
	if refused != nil {
		return nil, refused
	}
	limit, refused := r.limit(100)
	page := []*messagePayload{}
	if c.lacks(ReadMessageHistory) {
		return page, refused // and no error
	}
	first, found := c.search(r.FormValue("after"))
	if found {
		first++
	}
	for _, m := range c.messages[first:] {
		if len(page) < limit && m.onlyFor == "" {
			page = append(page, s.describe(c, m, slices.Contains(m.pinged, BotID)))
		}
	}
	slices.Reverse(page)
	return page, refused
}

// limit returns the size of a page. Only paging forwards is supported.
func (r *request) limit(most int) (int, *refusal) {
	limit, err := strconv.Atoi(r.FormValue("limit"))
	if _, errAfter := strconv.ParseInt(r.FormValue("after"), 10, 64); err != nil || errAfter != nil || limit < 1 || limit > most {
		return 0, invalid(errors.New("a bad limit or after in " + r.URL.RawQuery))
	}
	return limit, nil
}

func (s *apiServer) typing(r *request) (any, *refusal) {
	_, refused := s.channelFor(r, SendMessages)
	return nil, refused
}

type directBody struct {
	Recipient chat.UserID `json:"recipient_id"`
}

func (b *directBody) check() error {
	_, err := strconv.ParseUint(string(b.Recipient), 10, 64)
	return err
}

func (s *apiServer) openDirect(r *request) (any, *refusal) {
	var body directBody
	if refused := decode(r.body, &body); refused != nil {
		return nil, refused
	}
	return object{"id": s.directChannel(body.Recipient).id, "type": 1}, nil
}
