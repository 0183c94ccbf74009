package slack

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"slices"

	"github.com/rollbot/rollbot/bot/chat"
)

var (
	// ErrKeyForm is a TOKEN_KEY that is missing or mistyped.
	ErrKeyForm  = errors.New("TOKEN_KEY must be 64 hexadecimal digits, as from openssl rand -hex 32")
	errWrongKey = errors.New("TOKEN_KEY is not the key that the stored Slack tokens were encrypted with")
)

const wrongKeyAdvice = "Put the earlier key back; nothing has been lost. If it is gone for good, docs/slack.md says how to start again"

// tokenKey encrypts tokens with AES-256-GCM. Each is bound to its workspace, so
// that one moved to another's row cannot be read.
type tokenKey struct{ aead cipher.AEAD }

func parseTokenKey(text string) (tokenKey, error) {
	key, err := hex.DecodeString(text)
	if err != nil || len(key) != 32 {
		return tokenKey{}, ErrKeyForm // The decoder's error would quote some of the key.
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return tokenKey{}, err
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	return tokenKey{aead}, err
}

func (k tokenKey) encrypt(workspace chat.ServerID, token string) string {
	return base64.StdEncoding.EncodeToString(k.aead.Seal(nil, nil, []byte(token), []byte(workspace)))
}

func (k tokenKey) decrypt(installation chat.Installation) (string, error) {
	token, err := base64.StdEncoding.DecodeString(installation.EncryptedToken)
	if err == nil {
		token, err = k.aead.Open(nil, nil, token, []byte(installation.Server))
	}
	if err != nil {
		return "", errWrongKey
	}
	return string(token), nil
}

// fits is content with one token, so that a damaged row stops only its own workspace.
func (k tokenKey) fits(installations []chat.Installation) bool {
	return len(installations) == 0 || slices.ContainsFunc(installations, func(i chat.Installation) bool {
		_, err := k.decrypt(i)
		return err == nil
	})
}
