// Package parse reads puzzles and answers as people write them.
package parse

// MaxBytes is the size of the largest input that is read.
const MaxBytes = 32 << 20
