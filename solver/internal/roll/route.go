package roll

// onBestRoute is set in the level of each stop that some best route visits.
const onBestRoute = 1 << 31

// route returns the first best route in alphabetical order. Once the stops on
// best routes are marked, the first roll that keeps to them is always right.
func (s *search) route() []Direction {
	s.markBestRoutes()
	var route []Direction
	for at := s.Start; !s.isGoal(at); {
		for d := Down; d <= Up; d++ {
			if to := s.Roll(at, d, s.Hole); s.levels[s.index(to)]&onBestRoute != 0 && s.tight(at, to) {
				route, at = append(route, d), to
				break
			}
		}
	}
	return route
}

// markBestRoutes works back from the goals. It reads each run of floor at most
// once from either end, so it takes linear time.
func (s *search) markBestRoutes() {
	pending := append([]Cell(nil), s.goals...)
	for _, goal := range s.goals {
		s.levels[s.index(goal)] |= onBestRoute
	}
	for len(pending) > 0 {
		stop := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for d := Down; d <= Up; d++ {
			if s.Blocked(stop, d) || s.Hole && s.isGoal(stop) {
				pending = s.markOrigins(stop, d.Opposite(), pending)
			}
		}
	}
}

// markOrigins looks back along one line for the stops from which a best route
// rolls to the given one, and adds those newly marked to pending.
func (s *search) markOrigins(stop Cell, back Direction, pending []Cell) []Cell {
	for from := stop; !s.Blocked(from, back); {
		if from = from.step(back); s.Hole && s.isGoal(from) {
			break
		}
		if level := &s.levels[s.index(from)]; *level != 0 && *level&onBestRoute == 0 && s.tight(from, stop) {
			*level |= onBestRoute
			pending = append(pending, from)
		}
	}
	return pending
}

// tight reports whether a roll between two settled stops is a cheapest way to
// the second.
func (s *search) tight(from, to Cell) bool {
	length := to.Row - from.Row + to.Col - from.Col
	price := max(length, -length)
	if s.ByRolls {
		price = 1
	}
	return from != to && s.costOf(from)+price == s.costOf(to)
}
