package parse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollbot/rollbot/solver"
)

// mostChoices is a row of buttons.
const mostChoices = 5

// A question is about the roles in a picture whose cells are clear.
type question struct {
	fault   *Error
	answers []reply
}

// A reply is one answer to a question, as a label, as typed, and as it changes the options.
type reply struct {
	label, typed string
	apply        func(*Options)
	isRare       bool // it is left out when there are too many
}

// question returns the first that the options leave open, or nil.
func (c *markedBoard) question() *question {
	switch {
	case c.WallsUnsure:
		return wallsQuestion()
	case len(c.Unsure) > 0:
		return c.thirdKindQuestion()
	case len(c.rivals) > 0:
		return c.ballQuestion()
	}
	return nil
}

func wallsQuestion() *question {
	return &question{
		errorf("I am not sure which cells are the walls.").mend("Add walls:# if my draft is right, or walls:. to swap them."),
		[]reply{
			{label: "Walls as in the draft", typed: "walls:#", apply: func(o *Options) { o.Walls += "#" }},
			{label: "Swap walls and floor", typed: "walls:.", apply: func(o *Options) { o.Walls += "." }},
		},
	}
}

func (c *markedBoard) thirdKindQuestion() *question {
	return &question{c.doubtCells(), []reply{
		{label: "Each ? is a wall", typed: "walls:?", apply: func(o *Options) { o.Walls += "?" }},
		{label: "Each ? is a pit", typed: "pits:?", apply: func(o *Options) { o.Pits += "?" }, isRare: true},
		{label: "Each ? is floor", typed: "floor:?", apply: func(o *Options) { o.Floor += "?" }},
	}}
}

func (c *markedBoard) doubtCells() *Error {
	return errorf("I am not sure what is at %s in the picture.", c.listCells(c.Unsure)).
		mend("Check all of my draft against the picture, replace each ? and send it as text.")
}

func (c *markedBoard) ballQuestion() *question {
	var cells []solver.Cell
	for _, m := range c.rivals {
		cells = append(cells, m.At)
	}
	q := &question{fault: errorf("I see marks at %s, but not which is the ball.", c.listCells(cells))}
	if c.hasGoal() {
		q.fault = q.fault.mend("Say which, as in start:%d,%d", cells[0].Row, cells[0].Col)
		for _, at := range cells {
			q.answers = append(q.answers, reply{label: "Ball at " + at.String(), typed: fmt.Sprintf("start:%d,%d", at.Row, at.Col), apply: func(o *Options) { o.Start = &at }})
		}
		return q
	}
	q.fault = q.fault.mend("Say where the ball and the goal are, as in start:%d,%d goal:%d,%d", cells[0].Row, cells[0].Col, cells[1].Row, cells[1].Col)
	for _, ball := range c.rivals {
		for _, goal := range c.rivals {
			if isBackwards := len(cells) > 2 && ballness(ball) < 0 && ballness(goal) > 0; ball.At != goal.At && !isBackwards {
				q.answers = append(q.answers, pairReply(ball.At, goal.At))
			}
		}
	}
	if len(cells) == 2 {
		q.answers[1].label = "Swap ball and goal"
	}
	return q
}

func pairReply(ball, goal solver.Cell) reply {
	return reply{
		label: fmt.Sprintf("Ball at %v, goal at %v", ball, goal),
		typed: fmt.Sprintf("start:%d,%d goal:%d,%d", ball.Row, ball.Col, goal.Row, goal.Col),
		apply: func(o *Options) { o.Start, o.Goal = &ball, &goal },
	}
}

// ask returns the question as an error, with a choice for each way to answer it
// and any that follow from it, unless there are too many or some lead nowhere.
func (c *markedBoard) ask(q *question, o Options) *Error {
	for _, withRare := range []bool{true, false} {
		if choices, ok := c.choices(q, o, withRare); ok && len(choices) > 1 && len(choices) <= mostChoices {
			q.fault.Choices = choices
			break
		}
	}
	return q.fault
}

func (c *markedBoard) choices(q *question, o Options, withRare bool) (all []Choice, ok bool) {
	if len(q.answers) > mostChoices {
		return nil, false
	}
	for _, r := range slices.DeleteFunc(slices.Clone(q.answers), func(r reply) bool { return r.isRare && !withRare }) {
		answered := o
		r.apply(&answered)
		next := nameMarks(c.seen, answered)
		if next.refusal(answered) != nil {
			return nil, false
		}
		if q := next.question(); q != nil {
			further, ok := next.choices(q, answered, withRare)
			if !ok {
				return nil, false
			}
			for _, choice := range further {
				all = append(all, Choice{r.label + ". " + choice.Label, joinOptions(r.typed, choice.Options), choice.Reading})
			}
		} else if reading, fault := next.build(answered); fault == nil {
			all = append(all, Choice{r.label, r.typed, reading})
		}
	}
	return all, true
}

// joinOptions names the walls once, since an option cannot have two values.
func joinOptions(first, rest string) string {
	if more, ok := strings.CutPrefix(rest, "walls:"); ok && strings.HasPrefix(first, "walls:") {
		return first + more
	}
	return first + " " + rest
}
