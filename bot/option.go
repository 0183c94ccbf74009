package bot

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
	// Suggest completes a half-typed value with up to 25 whole ones. It is
	// quick, and nil for most options.
	Suggest func(typed string) []string
}
