package discordtest

import "strings"

func (s *Server) getApplication(*request) (any, *refusal) {
	application := object{"id": ApplicationID, "verify_key": s.PublicKey(), "interactions_endpoint_url": nil}
	if len(s.endpoints) > 0 {
		application["interactions_endpoint_url"] = s.endpoints[0]
	}
	return application, nil
}

func (*Server) getUser(*request) (any, *refusal) { return botUser, nil }

func (s *Server) getGateway(*request) (any, *refusal) {
	return object{"url": s.socketURL("first"), "shards": 1, "session_start_limit": object{
		"total": dailyIdentifies, "remaining": s.gateway.allowance, "reset_after": s.gateway.renewal.Milliseconds(), "max_concurrency": 1,
	}}, nil
}

func (s *Server) socketURL(name string) string {
	return strings.Replace(s.http.URL, "http", "ws", 1) + "/socket/" + name
}

func (s *Server) getServers(r *request) (any, *refusal) {
	limit, refused := r.limit(200)
	page := []object{}
	for _, id := range s.joinedServers() {
		if len(page) < limit && compareIDs(id, r.FormValue("after")) > 0 {
			page = append(page, object{"id": id})
		}
	}
	return page, refused
}

func (s *Server) outsider(r *request) *refusal {
	if server := s.servers[r.PathValue("guild_id")]; server == nil || server.removed {
		return unknownServer
	}
	return nil
}

func (s *Server) getServer(r *request) (any, *refusal) {
	return object{"id": r.PathValue("guild_id")}, s.outsider(r)
}

// The bot's permissions come from a role of its own, and are denied by an
// overwrite for it.
var botRole = idOf("the bot's role")

func (s *Server) getRoles(r *request) (any, *refusal) {
	return []object{{"id": r.PathValue("guild_id"), "permissions": "0"}, {"id": botRole, "permissions": usual.String()}}, s.outsider(r)
}

func (s *Server) getMember(r *request) (any, *refusal) {
	return object{"user": botUser, "roles": []string{botRole}}, s.outsider(r)
}

func (s *Server) getChannel(r *request) (any, *refusal) {
	c, refused := s.channelFor(r, 0)
	switch {
	case refused != nil:
		return nil, refused
	case c.server == nil:
		return object{"id": c.id, "type": 1}, nil
	case c.parent != nil:
		return object{"id": c.id, "type": 11, "name": c.name, "guild_id": c.server.id, "parent_id": c.parent.id}, nil
	}
	return object{
		"id": c.id, "type": 0, "name": c.name, "guild_id": c.server.id,
		"permission_overwrites": []object{{"id": botRole, "type": 0, "allow": "0", "deny": c.denied.String()}},
	}, nil
}
