// Package bot is Rollbot without a platform: it turns requests into replies,
// and keeps the daily puzzles, games and scores in a store.
package bot

// Command describes a chat command, or a group of them.
type Command struct {
	Name    string
	Summary string
	// Headline marks the commands that deserve a name of their own where
	// names are shared with other apps.
	Headline    bool
	Options     []Option
	Subcommands []Command
}

// MessageActionID names an action on a message.
type MessageActionID string

// MessageAction describes an entry in a message's menu.
type MessageAction struct {
	ID      MessageActionID
	Label   string
	Summary string
}

// Commands returns every chat command, for a platform to register.
func Commands() []Command {
	puzzle := Option{Name: "puzzle", Summary: "The puzzle; leave it out to get a form with room for several lines"}
	file := Option{Name: "file", Summary: "A file that holds the puzzle", Type: FileOption}
	by := Option{Name: "by", Summary: "What to count: cells travelled, or rolls", Choices: []string{"distance", "rolls"}}
	hole := Option{Name: "hole", Summary: "The goal swallows a ball that rolls onto it", Type: SwitchOption}
	all := Option{Name: "all", Summary: "Capture every black piece but the king", Type: SwitchOption}
	answer := Option{Name: "answer", Summary: "Your moves, or a number"}
	return []Command{
		{Name: "maze", Summary: "Solve a rolling-ball maze", Headline: true, Options: []Option{puzzle, file, by, hole}},
		{Name: "next", Summary: "Get only the next roll", Options: []Option{puzzle, file, hole}},
		{Name: "queen", Summary: "Capture the black queen in the fewest moves", Headline: true, Options: []Option{puzzle, file, all}},
		{Name: "check", Summary: "Check an answer", Options: []Option{answer, puzzle, file, by, hole, all}},
		{Name: "help", Summary: "See what I do, with examples to paste"},
	}
}

// MessageActions returns every action on a message, for a platform to register.
func MessageActions() []MessageAction {
	return []MessageAction{
		{ID: "solve", Label: "Solve this", Summary: "Solve the puzzle in this message"},
		{ID: "check", Label: "Check this answer", Summary: "Check the answer in this message"},
	}
}
