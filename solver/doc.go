// Package solver holds the rules of the rolling maze and of queen capture,
// finds best routes, judges answers and generates puzzles.
//
// Describe a board in a [Setup] and pass it to [New], which decides whether it
// is valid and returns a [Puzzle]. Puzzles never change, so goroutines may
// share them: playing a move gives a new one.
package solver
