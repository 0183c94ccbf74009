// Package redact keeps secrets out of errors.
package redact

import (
	"errors"
	"net/url"
)

// URL drops the address from an HTTP client's error. The platforms put tokens
// and signatures in the addresses of replies, uploads and files.
func URL(err error) error {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		return withURL.Err
	}
	return err
}
