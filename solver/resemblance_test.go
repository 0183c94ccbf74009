package solver_test

import (
	"context"
	"flag"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"unicode"

	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/games"
)

// A disguise edits a copy of a board.
type disguise func(*rand.Rand, solver.Setup) solver.Setup

// remap builds a board from the given rows and columns of another; -1 is a new line of fill.
func remap(s solver.Setup, rows, cols []int, fill func() solver.Tile) solver.Setup {
	out := solver.Setup{Game: s.Game, Rows: len(rows), Cols: len(cols)}
	for _, row := range rows {
		for _, col := range cols {
			if row < 0 || col < 0 {
				out.Tiles = append(out.Tiles, fill())
			} else {
				out.Tiles = append(out.Tiles, s.Tiles[row*s.Cols+col])
			}
		}
	}
	for _, p := range s.Pieces {
		out = with(out, p.Piece, cell(slices.Index(rows, p.At.Row), slices.Index(cols, p.At.Col)))
	}
	return out
}

func lines(n int) (all []int) {
	for i := range n {
		all = append(all, i)
	}
	return all
}

func someWalls(r *rand.Rand) func() solver.Tile {
	return func() solver.Tile { return []solver.Tile{solver.Wall, 0, 0, 0}[r.IntN(4)] }
}

func freeCells(r *rand.Rand, s solver.Setup) []int {
	return slices.DeleteFunc(r.Perm(len(s.Tiles)), func(i int) bool {
		return s.Tiles[i]&solver.Goal != 0 || slices.ContainsFunc(s.Pieces, func(p solver.Placement) bool { return p.At == cell(i/s.Cols, i%s.Cols) })
	})
}

func changeThree(r *rand.Rand, s solver.Setup) solver.Setup {
	for _, i := range freeCells(r, s)[:3] {
		s.Tiles[i] ^= solver.Wall
	}
	return s
}

// removeThreeWalls makes the changes that cost the most evidence.
func removeThreeWalls(r *rand.Rand, s solver.Setup) solver.Setup {
	for _, i := range slices.DeleteFunc(freeCells(r, s), func(i int) bool { return s.Tiles[i] == 0 })[:3] {
		s.Tiles[i] = 0
	}
	return s
}

func moveEnds(r *rand.Rand, s solver.Setup) solver.Setup {
	free := slices.DeleteFunc(freeCells(r, s), func(i int) bool { return s.Tiles[i]&solver.Wall != 0 })
	s.Pieces[0].At = cell(free[0]/s.Cols, free[0]%s.Cols)
	if goal := slices.IndexFunc(s.Tiles, func(t solver.Tile) bool { return t&solver.Goal != 0 }); goal >= 0 {
		s.Tiles[goal] ^= solver.Goal
		s.Tiles[free[1]] ^= solver.Goal
	}
	return s
}

func addLines(r *rand.Rand, s solver.Setup) solver.Setup {
	return remap(s, slices.Insert(lines(s.Rows), r.IntN(s.Rows+1), -1), slices.Insert(lines(s.Cols), r.IntN(s.Cols+1), -1), someWalls(r))
}

func cropLine(r *rand.Rand, s solver.Setup) solver.Setup {
	return remap(s, lines(s.Rows)[r.IntN(2):][:s.Rows-1], lines(s.Cols), nil)
}

// replaceRow cuts off a row, and adds one anywhere.
func replaceRow(r *rand.Rand, s solver.Setup) solver.Setup {
	kept := lines(s.Rows)[r.IntN(2):][:s.Rows-1]
	return remap(s, slices.Insert(kept, r.IntN(s.Rows), -1), lines(s.Cols), someWalls(r))
}

func embed(r *rand.Rand, s solver.Setup) solver.Setup {
	margin := slices.Repeat([]int{-1}, 11)
	if len(s.Pieces) == 1 {
		margin = slices.Repeat(margin, 5)
	}
	return remap(s, slices.Concat(margin, lines(s.Rows), margin), slices.Concat(margin, lines(s.Cols), margin), someWalls(r))
}

// surround puts a board anywhere in one with up to 20 more rows and columns.
func surround(r *rand.Rand, s solver.Setup) solver.Setup {
	around := func(n int) []int {
		return slices.Concat(slices.Repeat([]int{-1}, r.IntN(11)), lines(n), slices.Repeat([]int{-1}, r.IntN(11)))
	}
	return remap(s, around(s.Rows), around(s.Cols), someWalls(r))
}

// spreadRows adds three rows, each in a place of its own.
func spreadRows(r *rand.Rand, s solver.Setup) solver.Setup {
	rows := lines(s.Rows)
	for range 3 {
		rows = slices.Insert(rows, r.IntN(len(rows)), -1)
	}
	return remap(s, rows, lines(s.Cols), someWalls(r))
}

// bury puts a maze in a far corner of 100 × 100 cells, and its ball and goal in another.
func bury(r *rand.Rand, s solver.Setup) solver.Setup {
	around := func(n int) []int {
		return slices.Concat(slices.Repeat([]int{-1}, 95-n), lines(n), slices.Repeat([]int{-1}, 5))
	}
	s = remap(s, around(s.Rows), around(s.Cols), someWalls(r))
	for i := range s.Tiles {
		s.Tiles[i] &^= solver.Goal
	}
	s.Tiles[s.Cols] = solver.Goal
	s.Tiles[0], s.Pieces = solver.Floor, nil
	return with(s, solver.Ball, cell(0, 0))
}

var dailiesOfEachKind = flag.Int("dailies", 2, "dailies of each kind to generate, from easy up")

// dailies are generated puzzles of the kinds in turn, at every level.
var dailies = sync.OnceValue(func() (all []solver.Puzzle) {
	for seed := range *dailiesOfEachKind {
		for _, genre := range games.Genres() {
			p, _, err := solver.GenerateDaily(context.Background(), genre, solver.Level(seed%4), uint64(seed))
			if err != nil {
				panic(err)
			}
			all = append(all, p)
		}
	}
	return all
})

func thinWalled(t *testing.T, r *rand.Rand) solver.Puzzle {
	s := solver.Setup{Game: games.ByID("maze"), Rows: 16, Cols: 16, Tiles: make([]solver.Tile, 256)}
	for range 50 {
		s.Tiles[r.IntN(256)] |= solver.WallRight << r.IntN(2)
	}
	s.Tiles[100] |= solver.Goal
	return build(t, with(s, solver.Ball, cell(3, 3)), "")
}

// isCopy asks twice, since a sketch screens all but the first original of a size.
func isCopy(p, edited solver.Puzzle) bool {
	original, sketch := solver.OriginalOf(p), solver.SketchOf(edited)
	defer sketch.Release()
	unscreened := original.CopiedIn(sketch)
	return unscreened && original.CopiedIn(sketch)
}

var copiesOfEach = flag.Int("copies", 2, "copies of each daily to make with each disguise")

func TestCopiesAreRecognised(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	originals := slices.Repeat(append([]solver.Puzzle{thinWalled(t, r), thinWalled(t, r)}, dailies()...), *copiesOfEach)
	for _, tt := range []struct {
		name  string
		edits []disguise
	}{
		{"three changes", []disguise{changeThree}},
		{"moved ends", []disguise{moveEnds}},
		{"added lines", []disguise{addLines}},
		{"cropped", []disguise{cropLine}},
		{"embedded", []disguise{embed}},
		{"three rows and columns", []disguise{addLines, addLines, addLines}},
		{"cropped, surrounded", []disguise{cropLine, surround}},
		{"three rows", []disguise{spreadRows}},
		{"changes and ends, surrounded", []disguise{changeThree, moveEnds, surround}},
		{"lines, surrounded", []disguise{addLines, surround}},
		{"changes and lines, surrounded", []disguise{changeThree, addLines, surround}},
		{"changes and ends", []disguise{changeThree, moveEnds}},
		{"changes and lines", []disguise{changeThree, addLines}},
		{"changes, ends and lines", []disguise{changeThree, moveEnds, addLines}},
		{"lost walls, ends and lines", []disguise{removeThreeWalls, moveEnds, addLines}},
		{"changes and a crop", []disguise{changeThree, cropLine}},
		{"a row replaced", []disguise{replaceRow}},
		{"six changes", []disguise{changeThree, changeThree}},
		{"lost walls and ends", []disguise{removeThreeWalls, moveEnds}},
	} {
		tried, found := 0, 0
		for _, p := range originals {
			s := p.Spec().Board.Setup()
			for _, edit := range tt.edits {
				s = edit(r, s)
			}
			edited, err := solver.New(s, "")
			if err != nil {
				continue // a piece was cut off, or a chessboard resized
			}
			turned := redraw(edited.Spec().Board, s.Cols, s.Rows, func(c solver.Cell) solver.Cell { return cell(c.Col, s.Rows-1-c.Row) })
			if again, err := solver.New(turned, ""); err == nil { // no pawn is on an end rank
				edited = again
			}
			if tried++; solver.LayoutOf(p) == solver.LayoutOf(edited) || isCopy(p, edited) {
				found++
			}
		}
		if t.Logf("%s: %d of %d", tt.name, found, tried); tried < 10 || found < tried {
			t.Errorf("%s: want all", tt.name)
		}
	}
}

func TestALineMayBeCutOffAtEitherEndAndAnotherAdded(t *testing.T) {
	const maze = "#..#...#/..#...#./.#..#.../#..S..#./..#.G..#/.#...#../#..#..../..#..#.#"
	original := build(t, mazeSetup(maze), "")
	for _, kept := range [][]int{{1, 2, 3, -1, 4, 5, 6, 7}, {0, 1, 2, 3, -1, 4, 5, 6}, {2, 3, 4, -1, 5, 6, 7}} {
		for _, both := range [][2][]int{{kept, lines(8)}, {lines(8), kept}} {
			copied := remap(mazeSetup(maze), both[0], both[1], func() solver.Tile { return solver.Floor })
			if !isCopy(original, build(t, copied, "")) {
				t.Errorf("rows %v and columns %v are missed", both[0], both[1])
			}
		}
	}
}

// asGame returns a board's tiles, and such pieces as a game has, as a puzzle of that game.
func asGame(s solver.Setup, game *solver.Game) (solver.Puzzle, error) {
	s.Game = game
	s.Pieces = slices.DeleteFunc(s.Pieces, func(p solver.Placement) bool { return game.Legend.Piece(p.Piece).Piece != p.Piece })
	p, err := solver.New(s, "")
	if err != nil && game.Style == solver.Chessboard { // it wants a black piece
		s.Pieces[0].Piece = solver.Piece(unicode.ToLower(rune(s.Pieces[0].Piece)))
		return solver.New(s, "")
	} else if err != nil { // it wants one ball
		ball := slices.IndexFunc(s.Pieces, func(p solver.Placement) bool { return p.Piece == solver.Ball })
		s.Pieces = s.Pieces[ball : ball+1]
		return solver.New(s, "")
	}
	return p, nil
}

func TestCopiesAreRecognisedUnderAnotherGamesRules(t *testing.T) {
	r, tried := rand.New(rand.NewPCG(9, 10)), map[solver.GameID]bool{}
	for _, p := range dailies() {
		for _, game := range games.All() {
			if own := p.Spec().Game; game == own || game.Kind != own.Kind {
				continue
			}
			copied, err := asGame(changeThree(r, p.Spec().Board.Setup()), game)
			if err != nil {
				continue // it has tiles that the game lacks
			}
			if tried[game.ID] = true; !solver.OriginalOf(p).CopiedIn(solver.SketchOf(copied)) {
				t.Errorf("missed as %s:\n%s", game.ID, p.Spec().Board.Text())
			}
		}
	}
	if len(tried) < len(games.All()) {
		t.Errorf("tried only %v", tried)
	}
}

func TestBuriedCopiesAreRecognised(t *testing.T) {
	r, half := rand.New(rand.NewPCG(7, 8)), len(dailies())/2
	for i, p := range dailies()[:half] {
		if p.Spec().Board.Setup().Game.ID != "maze" {
			continue
		}
		buried := solver.SketchOf(build(t, bury(r, p.Spec().Board.Setup()), ""))
		if !solver.OriginalOf(p).CopiedIn(buried) {
			t.Errorf("daily %d is missed", i)
		}
		if solver.OriginalOf(dailies()[i+half]).CopiedIn(buried) {
			t.Errorf("daily %d is taken for another", i)
		}
	}
}

func TestSparseBoardsResembleLittle(t *testing.T) {
	for name, pair := range map[string][2]solver.Setup{
		"a corridor":    {mazeSetup("S.G"), mazeSetup("S.G/.../..#")},
		"an empty room": {mazeSetup("S..../...../...../...../....G"), mazeSetup("S..../...../..#../...../....G")},
		"three pieces":  {chessSetup("7B/8/8/8/8/8/2q5/R7"), chessSetup("7B/8/8/8/8/8/2q5/1R6")},
	} {
		if solver.OriginalOf(build(t, pair[0], "")).CopiedIn(solver.SketchOf(build(t, pair[1], ""))) {
			t.Errorf("%s is taken for evidence", name)
		}
	}
}

// shuffled returns a board with a daily's size and contents, on random cells.
func shuffled(r *rand.Rand, like solver.Puzzle) solver.Puzzle {
	for from := like.Spec().Board.Setup(); ; {
		s, to := like.Spec().Board.Setup(), r.Perm(len(from.Tiles))
		for i, tile := range from.Tiles {
			s.Tiles[to[i]] = tile
		}
		for i, p := range from.Pieces {
			at := to[p.At.Row*s.Cols+p.At.Col]
			s.Pieces[i].At = cell(at/s.Cols, at%s.Cols)
		}
		if p, err := solver.New(s, ""); err == nil {
			return p
		}
	}
}

var boardsOfEachKind = flag.Int("boards", 40, "unrelated boards of each kind to try against open puzzles")

func TestUnrelatedBoardsAreNotTakenForCopies(t *testing.T) {
	// Practice puzzles are smaller than dailies, and meet by chance more easily.
	var practice []solver.Puzzle
	genres := games.Genres()
	for i := range len(genres) * min(8, max(*boardsOfEachKind/100, 1)) {
		p, _, err := solver.Generate(t.Context(), genres[i%len(genres)], solver.Level(i/len(genres)%4), uint64(100+i))
		if err != nil {
			t.Fatal(err)
		}
		practice = append(practice, p)
	}
	r := rand.New(rand.NewPCG(3, 4))
	random := func(daily int) solver.Puzzle {
		if r.IntN(2) == 0 {
			return shuffled(r, practice[daily%len(practice)])
		}
		return shuffled(r, dailies()[daily%len(dailies())])
	}
	var near []*solver.Original
	for _, p := range dailies() {
		near = append(near, solver.OriginalOf(p))
	}
	far := map[solver.Fingerprint][]solver.Puzzle{}
	for i := range min(10_000, 40**boardsOfEachKind) {
		p := shuffled(r, dailies()[i%len(dailies())])
		far[solver.LayoutOf(p)] = append(far[solver.LayoutOf(p)], p)
	}
	for kind, genre := range genres {
		refused := 0
		for i := range *boardsOfEachKind {
			p := random(kind + i*len(genres))
			sketch := solver.SketchOf(p)
			if slices.ContainsFunc(near[:min(20, len(near))], func(o *solver.Original) bool { return o.CopiedIn(sketch) }) ||
				slices.ContainsFunc(far[solver.LayoutOf(p)], func(q solver.Puzzle) bool {
					return solver.FingerprintOf(q) == solver.FingerprintOf(p) || solver.OriginalOf(q).CopiedIn(sketch)
				}) {
				refused++
			}
		}
		if t.Logf("%s: %d of %d", genre, refused, *boardsOfEachKind); refused*1000 >= *boardsOfEachKind {
			t.Errorf("%s: want fewer than 1 in 1,000", genre)
		}
	}
}

// wideBoard returns a maze with walls on one in eight to one in three of its cells.
func wideBoard(r *rand.Rand, rows, cols int) solver.Puzzle {
	return scatteredWalls(r, rows, cols, 3+r.IntN(6))
}

func scatteredWalls(r *rand.Rand, rows, cols, oneIn int) solver.Puzzle {
	s := solver.Setup{Game: games.ByID("maze"), Rows: rows, Cols: cols, Tiles: make([]solver.Tile, rows*cols)}
	for i := range s.Tiles {
		if r.IntN(oneIn) == 0 {
			s.Tiles[i] = solver.Wall
		}
	}
	ends := r.Perm(len(s.Tiles))
	s.Tiles[ends[0]], s.Tiles[ends[1]] = solver.Floor, solver.Goal
	p, err := solver.New(with(s, solver.Ball, cell(ends[0]/cols, ends[0]%cols)), "")
	if err != nil {
		panic(err)
	}
	return p
}

func TestUnrelatedWideBoardsAreNotTakenForCopies(t *testing.T) {
	var open []*solver.Original
	for _, p := range dailies()[:min(20, len(dailies()))] {
		open = append(open, solver.OriginalOf(p))
	}
	r, refused := rand.New(rand.NewPCG(11, 12)), 0
	for range *boardsOfEachKind {
		sketch := solver.SketchOf(wideBoard(r, 11+r.IntN(20), 11+r.IntN(20)))
		if slices.ContainsFunc(open, func(o *solver.Original) bool { return o.CopiedIn(sketch) }) {
			refused++
		}
	}
	if t.Logf("%d of %d", refused, *boardsOfEachKind); refused*1000 >= *boardsOfEachKind {
		t.Error("want fewer than 1 in 1,000")
	}
}

// crowdOfMazes returns 100 originals with the size and contents of the smallest daily maze.
func crowdOfMazes(r *rand.Rand) (open []*solver.Original) {
	for range 100 {
		open = append(open, solver.OriginalOf(shuffled(r, dailies()[0])))
	}
	return open
}

// A board one line larger than the originals fits them by chance most often.
func TestUnrelatedBoardsAreNotTakenForCopiesInACrowdedServer(t *testing.T) {
	r, refused, boards := rand.New(rand.NewPCG(13, 14)), 0, max(5**boardsOfEachKind, 4000)
	open := crowdOfMazes(r)
	for range boards {
		sketch := solver.SketchOf(scatteredWalls(r, 9, 9, 5))
		if slices.ContainsFunc(open, func(o *solver.Original) bool { return o.CopiedIn(sketch) }) {
			refused++
		}
		sketch.Release()
	}
	if t.Logf("%d of %d", refused, boards); refused*2000 > boards {
		t.Error("want no more than 1 in 2,000")
	}
}
