package slacktest

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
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
func typed(text, botUser string, mentionsBot bool) object {
	summary := shortNames().Replace(escape.Replace(text))
	var paragraphs []object
	for i, part := range strings.Split(text, "```") {
		kind, runs := "rich_text_section", styledRuns(part)
		switch {
		case i%2 == 1:
			kind, runs = "rich_text_preformatted", []object{{"type": "text", "text": strings.Trim(part, "\n")}}
		case i == 0 && mentionsBot:
			summary = "<@" + botUser + "> " + summary
			runs = append([]object{{"type": "user", "user_id": botUser}}, styledRuns(" "+part)...)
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

var (
	markup     = regexp.MustCompile(`\B\*[^*\s]+\*\B|\b_[^_\s]+_\b|\B~[^~\s]+~\B`)
	styleNames = map[byte]string{'*': "bold", '_': "italic", '~': "strike"}
)

// styledRuns turns markup into styles, and drops its marks, as the composer does.
func styledRuns(text string) []object {
	var runs []object
	done := 0
	for _, match := range markup.FindAllStringIndex(text, -1) {
		start, end := match[0], match[1]
		runs = append(runs, richRuns(text[done:start])...)
		for _, run := range richRuns(text[start+1 : end-1]) {
			run["style"] = object{styleNames[text[start]]: true}
			runs = append(runs, run)
		}
		done = end
	}
	return append(runs, richRuns(text[done:])...)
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
