package discordtest

import (
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"
)

func (s *apiServer) getApplication(*request) (any, *refusal) {
	application := object{"id": ApplicationID, "verify_key": s.PublicKey(), "interactions_endpoint_url": nil}
	application["integration_types_config"] = json.RawMessage(s.installation)
	if len(s.endpoints) > 0 {
		application["interactions_endpoint_url"] = s.endpoints[0]
	}
	return application, nil
}

func (*apiServer) getUser(*request) (any, *refusal) { return botUser, nil }

func (s *apiServer) getGateway(*request) (any, *refusal) {
	return object{"url": s.socketURL("first"), "shards": 1, "session_start_limit": object{
		"total": dailyIdentifies, "remaining": s.gateway.allowance, "reset_after": s.gateway.renewal.Milliseconds(), "max_concurrency": max(s.gateway.shards, 1),
	}}, nil
}

func (s *state) socketURL(name string) string {
	return strings.Replace(s.http.URL, "http", "ws", 1) + "/socket/" + name
}

func (s *apiServer) getServers(r *request) (any, *refusal) {
	limit, refused := r.limit(200)
	page := []object{}
	shards := max(s.gateway.shards, 1)
	shard, err := strconv.Atoi(r.FormValue("shard"))
	if shards > 1 && err != nil {
		return nil, invalid(errors.New("a large bot must name a shard"))
	}
	for i, id := range s.joinedServers() {
		if i%shards == shard && len(page) < limit && compareIDs(id, r.FormValue("after")) > 0 {
			page = append(page, object{"id": id})
		}
	}
	return page, refused
}

func (s *apiServer) notMember(r *request) *refusal {
	switch server := s.servers[r.PathValue("guild_id")]; {
	case server != nil && server.neverJoined:
		return neverJoined
	case server == nil || server.removed:
		return unknownServer
	}
	return nil
}

func (s *apiServer) getServer(r *request) (any, *refusal) {
	if refused := s.notMember(r); refused != nil {
		return nil, refused
	}
	server := s.servers[r.PathValue("guild_id")]
	roles := []object{{"id": server.id, "name": "@everyone", "permissions": "0"}, {"id": botRole, "permissions": usual.String()}}
	for name := range s.roles {
		roles = append(roles, s.describeRole(name))
	}
	return object{"id": server.id, "owner_id": server.owner, "roles": roles}, nil
}

func (s *state) describeRole(name string) object {
	return object{"id": RoleID(name), "name": name, "permissions": "0", "mentionable": s.roles[name]}
}

// The bot's permissions come from a role of its own, and are denied by an
// overwrite for it.
var botRole = idOf("the bot's role")

func (s *apiServer) getMember(r *request) (any, *refusal) {
	if refused := s.notMember(r); refused != nil {
		return nil, refused
	}
	if id := r.PathValue("user_id"); id != BotID {
		if s.departed[r.PathValue("guild_id")+"/"+id] {
			return nil, &refusal{status: http.StatusNotFound, Code: 10007, Message: "Unknown Member"}
		}
		return object{"user": object{"id": id}, "roles": []string{}}, nil
	}
	member := object{"user": botUser, "roles": []string{botRole}, "communication_disabled_until": nil}
	if end := s.servers[r.PathValue("guild_id")].timeoutEnd; !end.IsZero() {
		member["communication_disabled_until"] = end
	}
	return member, nil
}

func (s *apiServer) getChannel(r *request) (any, *refusal) {
	c, refused := s.channelFor(r, 0)
	switch {
	case refused != nil:
		return nil, refused
	case c.server == nil:
		return object{"id": c.id, "type": directChannel}, nil
	case c.parent != nil:
		return object{
			"id": c.id, "type": threadChannel, "name": c.name, "guild_id": c.server.id, "parent_id": c.parent.id,
			"thread_metadata": object{"archived": c.archived, "locked": c.locked},
		}, nil
	}
	overwrites := []object{{"id": botRole, "type": 0, "allow": c.allowed.String(), "deny": c.denied.String()}}
	for id, manages := range c.managers {
		if manages {
			overwrites = append(overwrites, object{"id": id, "type": 1, "allow": manageChannels.String(), "deny": "0"})
		}
	}
	return object{"id": c.id, "type": c.kind, "name": c.name, "guild_id": c.server.id, "permission_overwrites": overwrites}, nil
}
