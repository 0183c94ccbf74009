package slacktest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/kyokomi/emoji/v2"
	"github.com/rivo/uniseg"
)

// emojiNames gives each emoji its longest short name, the costliest that Slack
// might store.
var emojiNames = sync.OnceValue(func() map[string]string {
	names := map[string]string{}
	for sequence, aliases := range emoji.RevCodeMap() {
		names[sequence] = slices.MaxFunc(aliases, byLength)
	}
	return names
})

var shortNames = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	// Longest first, so that a sequence wins over its first part.
	for _, sequence := range slices.Backward(slices.SortedFunc(maps.Keys(emojiNames()), byLength)) {
		pairs = append(pairs, sequence, emojiNames()[sequence])
	}
	return strings.NewReplacer(pairs...)
})

func byLength(a, b string) int { return cmp.Compare(len(a), len(b)) }

// typed is a person's message as apps get it: text with entities and short names,
// and the same again as rich text.
func typed(text string, mentionsBot bool) object {
	summary := shortNames().Replace(escape.Replace(text))
	var paragraphs []object
	for i, part := range strings.Split(text, "```") {
		kind, runs := "rich_text_section", richRuns(part)
		switch {
		case i%2 == 1:
			kind, runs = "rich_text_preformatted", []object{{"type": "text", "text": strings.Trim(part, "\n")}}
		case i == 0 && mentionsBot:
			summary = "<@" + BotUserID + "> " + summary
			runs = append([]object{{"type": "user", "user_id": BotUserID}}, richRuns(" "+part)...)
		}
		if len(runs) > 0 {
			paragraphs = append(paragraphs, object{"type": kind, "elements": runs})
		}
	}
	message := object{"type": "message", "text": summary}
	if len(paragraphs) > 0 {
		message["blocks"] = []object{{"type": "rich_text", "block_id": "typed", "elements": paragraphs}}
	}
	return message
}

func richRuns(text string) []object {
	var runs []object
	var pending strings.Builder
	flush := func() {
		if pending.Len() > 0 {
			runs = append(runs, object{"type": "text", "text": pending.String()})
			pending.Reset()
		}
	}
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
		name, isEmoji := emojiNames()[graphemes.Str()]
		if !isEmoji {
			pending.WriteString(graphemes.Str())
			continue
		}
		flush()
		points := make([]string, 0, utf8.RuneCountInString(graphemes.Str()))
		for _, r := range graphemes.Str() {
			points = append(points, fmt.Sprintf("%04x", r))
		}
		runs = append(runs, object{"type": "emoji", "name": strings.Trim(name, ":"), "unicode": strings.Join(points, "-")})
	}
	flush()
	return runs
}
