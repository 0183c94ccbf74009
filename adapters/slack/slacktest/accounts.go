package slacktest

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"
)

// Flag is a field of a user that sets them apart from a plain member. Somebody
// who acts from a manager's seat is a workspace admin.
type Flag string

// The flags.
const (
	Owner              Flag = "is_owner"
	Guest              Flag = "is_restricted"
	SingleChannelGuest Flag = "is_ultra_restricted"
	Stranger           Flag = "is_stranger"
	Bot                Flag = "is_bot"
)

type user struct {
	id, name           string
	team               string
	admin, deactivated bool
	flags              []Flag
}

// handle is the legacy user name, which payloads carry and nobody sees.
func (u *user) handle() string { return "handle." + u.id }

func (u *user) describe() object {
	info := object{
		"id": u.id, "team_id": u.team, "name": u.handle(), "profile": object{"display_name": u.name},
		"is_admin": u.admin, "deleted": u.deactivated,
	}
	for _, flag := range u.flags {
		info[string(flag)] = true
	}
	return info
}

func (s *state) user(name string) *user {
	id := string(UserID(name))
	if s.users[id] == nil {
		s.users[id] = &user{id: id, name: name, team: s.teamID}
	}
	return s.users[id]
}

// SetFlags replaces a user's flags.
func (s *scenario) SetFlags(user string, flags ...Flag) {
	defer s.lock()()
	s.user(user).flags = flags
}

// MakeOutsider moves a user to another organisation, with which every channel is
// shared. Their payloads then name that organisation's team.
func (s *scenario) MakeOutsider(user string) {
	defer s.lock()()
	s.user(user).team = "T0OUTSIDE"
}

// MakeOutsiderFrom is [Server.MakeOutsider], for a member of another workspace.
func (s *scenario) MakeOutsiderFrom(home *Server, user string) {
	defer s.lock()()
	s.user(user).team = home.teamID
}

// Rename changes the display name of a user in this workspace, and not their id.
func (s *scenario) Rename(user, name string) {
	defer s.lock()()
	s.user(user).name = name
}

// SetCreator names the user who made a channel.
func (s *scenario) SetCreator(channel, user string) {
	defer s.lock()()
	s.channel(channel).creator = s.user(user).id
}

// SetDeactivated closes a user's account or brings it back, and tells the bot.
func (s *scenario) SetDeactivated(user string, deactivated bool) {
	s.mu.Lock()
	u := s.user(user)
	u.deactivated = deactivated
	r := s.event("user_change", object{"type": "user_change", "user": u.describe()})
	s.mu.Unlock()
	_ = s.deliver(r) // An event is retried, and never fails.
}

func (s *apiServer) userInfo(args url.Values) (object, *refusal) {
	u := s.users[args.Get("user")]
	if u == nil {
		return nil, refuse("user_not_found")
	}
	return object{"user": u.describe()}, nil
}

// usersPage is small, since Slack may give fewer than were asked for.
const usersPage = 100

func (s *apiServer) listUsers(args url.Values) (object, *refusal) {
	limit, _ := strconv.Atoi(args.Get("limit"))
	if err := count("users on a page", limit, 1, 1000); err != nil {
		return nil, malformed("limit_required", err)
	}
	users := slices.AppendSeq([]*user{{id: s.botUser, team: s.teamID, flags: []Flag{Bot}}}, maps.Values(s.users))
	slices.SortFunc(users, func(a, b *user) int { return cmp.Compare(a.id, b.id) })
	page := []object{}
	for _, u := range users {
		if u.team != s.teamID || u.id < args.Get("cursor") {
			continue
		}
		if len(page) == min(limit, usersPage) {
			return object{"members": page, "response_metadata": object{"next_cursor": u.id}}, nil
		}
		page = append(page, u.describe())
	}
	return object{"members": page}, nil
}

func (s *apiServer) openDirect(args url.Values) (object, *refusal) {
	switch u := s.users[args.Get("users")]; {
	case u == nil:
		return nil, refuse("user_not_found")
	case u.deactivated:
		return nil, refuse("user_disabled")
	default:
		return object{"channel": object{"id": s.directChannel(u.id).id}}, nil
	}
}
