package daily

import (
	_ "embed" // for the zone names
	"path"
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // so that zones load on machines without a zone database
)

// The standard library can load a zone but not list them.
//
//go:generate sh -c "unzip -Z1 $GOROOT/lib/time/zoneinfo.zip | grep -v Factory | LC_ALL=C sort > zones.txt"
//go:embed zones.txt
var zoneList string

var (
	zoneNames   = sync.OnceValue(func() []string { return strings.Fields(zoneList) })
	loadedZones sync.Map // name → *time.Location; loading one parses a file
)

// LoadZone returns the zone with an exact IANA name.
func LoadZone(name string) (*time.Location, error) {
	if zone, ok := loadedZones.Load(name); ok {
		return zone.(*time.Location), nil
	}
	zone, err := time.LoadLocation(name)
	if err == nil {
		loadedZones.Store(name, zone)
	}
	return zone, err
}

// FindZone returns the IANA name that was typed, in any case.
func FindZone(typed string) (string, bool) {
	typed = foldZone(typed)
	for _, name := range zoneNames() {
		if foldZone(name) == typed {
			return name, true
		}
	}
	return "", false
}

// SuggestZones returns up to limit names that hold what was typed, those of a
// city that starts so first; or else the names that it nearly spells.
func SuggestZones(typed string, limit int) []string {
	typed = foldZone(typed)
	city := path.Base(typed)
	var starting, holding, near []string
	for _, name := range zoneNames() {
		folded := foldZone(name)
		switch {
		case strings.HasPrefix(path.Base(folded), typed):
			starting = append(starting, name)
		case strings.Contains(folded, typed):
			holding = append(holding, name)
		case len(city) < 40 && editDistance(path.Base(folded), city) <= min(2, len(city)/3):
			near = append(near, name)
		}
	}
	found := slices.Concat(starting, holding)
	if len(found) == 0 {
		found = near
		slices.SortStableFunc(found, func(a, b string) int {
			return editDistance(foldZone(a), typed) - editDistance(foldZone(b), typed)
		})
	}
	return found[:min(limit, len(found))]
}

func foldZone(name string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), " ", "_")
}

// editDistance counts the bytes to add, drop or change to turn a into b.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
