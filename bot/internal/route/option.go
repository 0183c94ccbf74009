package route

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/games"
)

// The options that routing knows of. A feature declares any others itself.
const (
	OptPuzzle chat.OptionName = "puzzle"
	OptFile   chat.OptionName = "file"
	OptStart  chat.OptionName = "start"
	OptGoal   chat.OptionName = "goal"
	OptWalls  chat.OptionName = "walls"
	OptFloor  chat.OptionName = "floor"
	OptSoil   chat.OptionName = "soil"
	OptPits   chat.OptionName = "pits"
	OptGame   chat.OptionName = "game"
	OptSize   chat.OptionName = "size"
	OptAt     chat.OptionName = "at"
	OptAnswer chat.OptionName = "answer"
	OptFriend chat.OptionName = "friend"
	OptHours  chat.OptionName = "hours"
	// These switches are also common words.
	optHole chat.OptionName = "hole"
	optAll  chat.OptionName = "all"
	// optTyped is the field of a form that holds other options, as typed.
	optTyped chat.OptionName = "options"
)

var (
	ruleOptions = games.Options("")
	fileOption  = chat.Option{Name: OptFile, Summary: "A text file or a photograph of the puzzle", Type: chat.FileOption}
	// gridOptions say how to read a board that is not a chessboard.
	gridOptions = []chat.Option{
		{Name: OptStart, Summary: "The ball's row and column, from 0, such as 0,4"},
		{Name: OptGoal, Summary: "The goal's row and column, from 0, such as 4,4"},
		{Name: OptWalls, Summary: "The symbols that are walls, such as 0"},
		{Name: OptSize, Summary: "The rows and columns, such as 6x8"},
	}
)

// PuzzleOptions say where a puzzle is, how to read it, and by which rules. The
// grid's options follow those of the first game.
var PuzzleOptions = slices.Insert(withRules(ruleOptions), 1+len(games.All()[0].Options), gridOptions...)

// withRules returns the file option, and then some games' options.
func withRules(rules []solver.Option) []chat.Option {
	options := []chat.Option{fileOption}
	for _, rule := range rules {
		option := chat.Option{Name: chat.OptionName(rule.Name), Summary: rule.Summary, Choices: rule.Choices}
		if len(rule.Choices) == 0 {
			option.Type = chat.SwitchOption
		}
		options = append(options, option)
	}
	return options
}

// OptionsOfKind returns a command's own options, and then those of one kind of puzzle.
func OptionsOfKind(kind solver.GameID, own ...chat.Option) []chat.Option {
	options := slices.Concat(own, withRules(games.Options(kind)))
	if games.ByID(kind).Style == solver.Grid {
		options = append(options, gridOptions...)
	}
	return options
}

// PuzzleOption is the text of a command's puzzle.
var PuzzleOption = chat.Option{Name: OptPuzzle, Summary: "The puzzle; leave it out for a form with room for several lines"}

// FriendOption names another player.
var FriendOption = chat.Option{Name: OptFriend, Summary: "Another player", Type: chat.UserOption}

// WithPuzzleOptions returns a command's own options, and then [PuzzleOptions].
func WithPuzzleOptions(own ...chat.Option) []chat.Option { return slices.Concat(own, PuzzleOptions) }

// NamesRound tells "#12" and "12" from a puzzle, of which the shortest in digits has six.
var NamesRound = regexp.MustCompile(`^(#\d+|\d{1,5})$`).MatchString

// AtOption places the ball.
var AtOption = chat.Option{Name: OptAt, Summary: "Where the ball is now, such as 2,1"}

// TileOptions are typed with a grid, and no command lists them.
var TileOptions = []chat.Option{
	{Name: OptFloor, Summary: "The symbols that are floor, typed with the puzzle"},
	{Name: OptSoil, Summary: "The symbols that stop a ball on them, typed with the puzzle"},
	{Name: OptPits, Summary: "The symbols that are pits, typed with the puzzle"},
}

// typedPuzzleOptions may be typed with any puzzle, whatever its command lists.
var typedPuzzleOptions = slices.Concat(PuzzleOptions, []chat.Option{AtOption}, TileOptions)

// typedOptions are those that may be typed with a command's puzzle. All of a
// puzzle's options and their choices may be, since any kind of puzzle is read.
func typedOptions(command Command) []chat.Option {
	own := make([]chat.Option, 0, len(command.Options)+len(typedPuzzleOptions))
	own = slices.DeleteFunc(append(own, command.Options...), func(o chat.Option) bool { return hasOption(typedPuzzleOptions, o.Name) })
	return append(own, typedPuzzleOptions...)
}

// namesSymbols reports whether an option's value is symbols of a grid, which may be punctuation.
func namesSymbols(name chat.OptionName) bool {
	return name == OptWalls || name == OptFloor || name == OptSoil || name == OptPits
}

// namesOf lists the names of some of a puzzle's options.
func namesOf(wanted func(chat.Option) bool) (names []string) {
	for _, option := range typedPuzzleOptions {
		if wanted(option) {
			names = append(names, string(option.Name))
		}
	}
	return names
}

var (
	switchNames = namesOf(func(o chat.Option) bool { return o.Type == chat.SwitchOption })
	choiceNames = namesOf(func(o chat.Option) bool { return len(o.Choices) > 0 })
)

// Without removes some options from a list.
func Without(options []chat.Option, unwanted ...chat.OptionName) []chat.Option {
	return slices.DeleteFunc(options, func(o chat.Option) bool { return slices.Contains(unwanted, o.Name) })
}

func findOption(options []chat.Option, name chat.OptionName) (chat.Option, bool) {
	i := slices.IndexFunc(options, func(o chat.Option) bool { return o.Name == name })
	if i < 0 {
		return chat.Option{}, false
	}
	return options[i], true
}

func hasOption(options []chat.Option, name chat.OptionName) bool {
	_, ok := findOption(options, name)
	return ok
}

// Choices lists values as the choices of an option.
func Choices[T fmt.Stringer](values []T) []string {
	named := make([]string, len(values))
	for i, value := range values {
		named[i] = value.String()
	}
	return named
}
