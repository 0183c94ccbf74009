package parse

const MaxBytes = maxBytes

var ErrNoAnswer = errNoAnswer
