package discordtest

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
)

// channelFor returns the request's channel, if the bot has the permissions there.
func (s *Server) channelFor(r *request, needed Permission) (*channel, *refusal) {
	switch c := s.channels[r.PathValue("channel_id")]; {
	case c == nil || c.deleted:
		return nil, unknownChannel
	case c.lacks(ViewChannel) || c.server != nil && c.server.removed:
		return nil, noAccess
	case c.lacks(needed) || len(r.files) > 0 && c.lacks(AttachFiles):
		return nil, noPermission
	default:
		return c, nil
	}
}

func (s *Server) post(r *request) (any, *refusal) {
	var body messageBody
	c, refused := s.channelFor(r, SendMessages)
	if refused != nil {
		return nil, refused
	}
	if refused := cmp.Or(s.limitPosts(c, r.answer), decode(r.body, &body)); refused != nil {
		return nil, refused
	}
	// A nonce is matched by author alone, whatever the channel.
	if earlier := s.faults.nonces[body.Nonce]; earlier != nil && body.EnforceNonce {
		return s.describe(c, earlier, false), nil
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
	if body.Nonce != "" {
		if s.faults.nonces == nil {
			s.faults.nonces = map[string]*message{}
		}
		s.faults.nonces[body.Nonce] = m
	}
	return s.describe(c, m, false), nil
}

func (s *Server) editPost(r *request) (any, *refusal) {
	c, refused := s.channelFor(r, 0)
	if refused != nil {
		return nil, refused
	}
	switch m := c.find(r.PathValue("message_id")); {
	case m == nil || m.onlyFor != "":
		return nil, unknownMessage
	case m.author != "":
		return nil, notTheAuthor
	default:
		return s.edit(c, m, r.body, r.files)
	}
}

// edit cannot change who sees a message, whatever its flags say.
func (s *Server) edit(c *channel, m *message, data []byte, uploads map[string][]byte) (any, *refusal) {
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
func (s *Server) history(r *request) (any, *refusal) {
	c, refused := s.channelFor(r, 0)
	if refused != nil {
		return nil, refused
	}
	limit, refused := r.limit(100)
	page := []object{}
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

func (s *Server) typing(r *request) (any, *refusal) {
	_, refused := s.channelFor(r, SendMessages)
	return nil, refused
}
