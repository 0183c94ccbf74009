package slack

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/kyokomi/emoji/v2"

	"github.com/rollbot/rollbot/bot"
)

const (
	maxSection = 3000
	// maxBody leaves room for a note about an upload under the 12,000 or so
	// characters that a message's blocks are reported to take.
	maxBody = 10_500
	// maxBodyBlocks leaves room under 50 for notes, a ping, a picture and five rows.
	maxBodyBlocks = 42
	// maxUpload is far below Slack's 1 GB, so that an upload ends within a call's
	// time limit.
	maxUpload = 10 << 20
)

// fits measures a body as [bodyBlocks] lays it out, without building it.
func fits(m bot.Message) bool {
	total, blocks, inProse := 0, 0, false
	for _, block := range m.Body {
		switch block := block.(type) {
		case bot.Board:
			if len(block) > utf8.UTFMax*maxBody {
				return false
			}
			for _, section := range splitBoard(block) {
				length := storedLength(section)
				if length > maxSection {
					return false
				}
				total += length
				blocks++
			}
			inProse = false
			continue
		case bot.Line:
			for _, span := range block {
				total += storedLength(span.Text)
			}
		case bot.Listing:
			total += storedLength(string(block))
		}
		if total++; total > maxBody {
			return false
		}
		if !inProse {
			inProse = true
			blocks++
		}
	}
	return total <= maxBody && blocks <= maxBodyBlocks
}

// splitBoard escapes a board and divides it into sections, between rows.
func splitBoard(board bot.Board) []string {
	var sections []string
	text := encodeEntities.Replace(string(board))
	start, end, length := 0, 0, 0
	flush := func() {
		if section := strings.Trim(text[start:end], "\n"); section != "" {
			sections = append(sections, section)
		}
		start, length = end, 0
	}
	for row := range strings.Lines(text) {
		rowLength := storedLength(row)
		if length+rowLength > maxSection {
			flush()
		}
		end += len(row)
		length += rowLength
	}
	flush()
	return sections
}

// storedLength counts characters with each emoji at the length of its short
// name, the form that Slack stores. It stops counting once past any limit.
func storedLength(text string) int {
	length := 0
	for _, r := range text {
		if r < utf8.RuneSelf {
			length++
		} else {
			length += max(1, int(shortNameLengths()[r]))
		}
		if length > maxBody {
			break
		}
	}
	return length
}

// shortNameLengths gives each emoji its longest name, since Slack's choice among
// them is not recorded. A sequence is charged for all of its parts.
var shortNameLengths = sync.OnceValue(func() map[rune]uint8 {
	const keycap, joiner = '\u20e3', '\u200d'
	lengths := map[rune]uint8{keycap: uint8(len(":keycap_star:")), joiner: uint8(len("_with_medium_skin_tone"))}
	for letter := '🇦'; letter <= '🇿'; letter++ {
		lengths[letter] = uint8(len(":regional_indicator_a:"))
	}
	for name, sequence := range emoji.CodeMap() {
		if r, size := utf8.DecodeRuneInString(sequence); strings.Trim(sequence[size:], "\ufe0f ") == "" {
			lengths[r] = max(lengths[r], uint8(len(name)))
		}
	}
	return lengths
})
