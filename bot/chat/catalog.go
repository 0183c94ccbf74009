package chat

// Catalog is what a platform registers.
type Catalog struct {
	Commands []Command
	Actions  []MessageAction
}

// Command describes a chat command, or a group of them.
type Command struct {
	Name    string
	Summary string
	// Headline marks the commands that deserve a name of their own where
	// names are shared with other apps.
	Headline bool
	// NeedsMembership marks the commands that are refused where the bot is a guest.
	NeedsMembership bool
	Options         []Option
	Subcommands     []Command
}

// OptionName names an option of a command, or a field of a form.
type OptionName string

// OptionType is what an option's value is.
type OptionType uint8

// The option types.
const (
	TextOption OptionType = iota
	SwitchOption
	NumberOption
	FileOption
	UserOption
	RoleOption
)

// Option describes one option of a command.
type Option struct {
	Name     OptionName
	Summary  string
	Type     OptionType
	Choices  []string // the only values, if any
	Required bool
	// Words are usual values of an option that takes others too. As with Choices,
	// one may be typed without the option's name.
	Words []string
	// Suggest completes a half-typed value with up to 25 whole ones. It is
	// quick, and nil for most options.
	Suggest func(typed string) []string
}

// MessageActionID names an action on a message.
type MessageActionID string

// MessageAction describes an entry in a message's menu.
type MessageAction struct {
	ID      MessageActionID
	Label   string
	Summary string
	// Audience is who sees its reply.
	Audience Audience
}
