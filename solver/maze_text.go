package solver

import "strings"

func (m maze) Text() string {
	var text []byte
	if m.board.HasThinWalls() {
		text = m.drawing()
	} else {
		text = m.symbolRows()
	}
	for _, ball := range m.board.pieces {
		if m.board.At(ball.At)&Goal != 0 {
			text = append(text, "\ngoal = "+ball.At.String()...)
		}
	}
	return string(text)
}

// symbolRows writes one character a cell.
func (m maze) symbolRows() []byte {
	rows, cols := m.board.Size()
	text := make([]byte, 0, rows*(cols+1))
	for row := range rows {
		for _, tile := range m.board.grid.Tiles[row*cols:][:cols] {
			text = append(text, ".#G"[Tile(tile)&(Wall|Goal)])
		}
		text = append(text, '\n')
	}
	for _, ball := range m.board.pieces {
		text[ball.At.Row*(cols+1)+ball.At.Col] = ball.Piece.Letter()[0]
	}
	return text[:len(text)-1]
}

// drawing writes each row as a line of cells and a line of the walls below them.
func (m maze) drawing() []byte {
	rows, cols := m.board.Size()
	width := 4*cols + 2 // with the line break
	text := make([]byte, 0, (2*rows+1)*width)
	text = append(text, "+"+strings.Repeat("---+", cols)...)
	for row := range rows {
		text = append(text, "\n|"...)
		for col := range cols {
			tile := m.board.At(Cell{row, col})
			text = append(text, [...]string{Floor: "   ", Wall: "###", Goal: " G "}[tile&(Wall|Goal)]...)
			text = append(text, either(tile&WallRight != 0 || col == cols-1, "|", " ")...)
		}
		text = append(text, "\n+"...)
		for col := range cols {
			text = append(text, either(m.board.At(Cell{row, col})&WallBelow != 0 || row == rows-1, "---+", "   +")...)
		}
	}
	for _, ball := range m.board.pieces {
		text[(2*ball.At.Row+1)*width+4*ball.At.Col+2] = ball.Piece.Letter()[0]
	}
	return text
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
