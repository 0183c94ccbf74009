package slack

import "time"

// waits holds every pause and time limit, so that tests can shorten them.
type waits struct {
	call          time.Duration // for one API call
	download      time.Duration // for an attachment
	signIn        time.Duration // for the adapter's identity, when a request comes first
	news          time.Duration // for news to be stored, before Slack is told to send it again
	redial        time.Duration // between two attempts to connect, at least
	redialMax     time.Duration // and at most
	ping          time.Duration // without a ping, before a socket counts as stalled
	name          time.Duration // for a display name
	triggerName   time.Duration // the same, while a trigger's three seconds run
	filePoll      time.Duration // before the first poll of an upload
	fileReady     time.Duration // for an upload to be processed
	fileMaxWait   time.Duration // for a rate limit on files
	censusMaxWait time.Duration // for a rate limit on the list of users
	replyMaxWait  time.Duration // for a rate limit, on behalf of a user
	postMaxWait   time.Duration // for a rate limit, where the outbox can wait instead
	perChannel    time.Duration // between posts to one channel
	perMethod     time.Duration // between edits, or reads of history, in the workspace
	perUsersPage  time.Duration // between pages of the list of users
}

func defaultWaits() waits {
	return waits{
		call:          15 * time.Second,
		download:      time.Minute,
		signIn:        2 * time.Second,
		news:          ackDeadline - 500*time.Millisecond,
		redial:        time.Second,
		redialMax:     30 * time.Second,
		ping:          30 * time.Second,
		name:          time.Second,
		triggerName:   200 * time.Millisecond,
		filePoll:      250 * time.Millisecond,
		fileReady:     10 * time.Second,
		fileMaxWait:   10 * time.Second,
		censusMaxWait: 2 * time.Minute,
		replyMaxWait:  30 * time.Second,
		postMaxWait:   2 * time.Second,
		perChannel:    time.Second,
		perMethod:     time.Minute / (methodCallsAMinute - methodBurst),
		perUsersPage:  time.Minute / (usersPagesAMinute - usersPagesBurst),
	}
}
