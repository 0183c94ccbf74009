package slack

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// stateLife is that of Slack's code.
const stateLife = 10 * time.Minute

// newState returns an expiry and a nonce, signed. Any replica can check it, and
// nothing is stored for a visitor until Slack vouches for them.
func (o *oauth) newState(now time.Time) string {
	return o.sign(fmt.Sprintf("%d.%s", now.Add(stateLife).Unix(), rand.Text()))
}

func (o *oauth) sign(text string) string {
	mac := hmac.New(sha256.New, []byte(o.clientSecret))
	fmt.Fprint(mac, "install state ", text)
	return fmt.Sprintf("%s-%x", text, mac.Sum(nil))
}

// stateOf returns a callback's state, if it is ours, fresh, and this browser's.
func (o *oauth) stateOf(r *http.Request, now time.Time) (state string, ok bool) {
	state = r.URL.Query().Get("state")
	signed, _, _ := strings.Cut(state, "-")
	cookie, err := r.Cookie(o.cookieName())
	if err != nil || !hmac.Equal([]byte(cookie.Value), []byte(state)) || !hmac.Equal([]byte(o.sign(signed)), []byte(state)) {
		return "", false
	}
	seconds, _, _ := strings.Cut(signed, ".")
	expiry, err := strconv.ParseInt(seconds, 10, 64)
	return state, err == nil && now.Unix() < expiry
}

func (o *oauth) isSecure() bool { return o.publicURL.Scheme == "https" }

// cookieName has the prefix that stops a sibling domain from setting the cookie.
func (o *oauth) cookieName() string {
	if o.isSecure() {
		return "__Host-rollbot-install"
	}
	return "rollbot-install"
}

// setCookie binds a state to the browser. A negative life deletes the cookie.
func (o *oauth) setCookie(w http.ResponseWriter, state string, life time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name: o.cookieName(), Value: state, Path: "/", MaxAge: int(life.Seconds()),
		Secure: o.isSecure(), HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
}
