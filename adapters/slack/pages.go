package slack

import (
	"errors"
	"html/template"
	"net/http"

	"github.com/rollbot/rollbot/bot/chat"
)

// page is what an installer sees at the end.
type page struct {
	status      int
	Title, Text string
	Steps       []step
	// RetryURL is set by [Adapter.showPage], if nothing was installed.
	RetryURL string
}

// step is something to type, and what for.
type step struct{ Command, Purpose string }

const notInstalled = appName + " was not installed"

var (
	cancelledPage  = page{status: http.StatusOK, Title: notInstalled, Text: "The install was cancelled, or your workspace did not allow it."}
	wrongStatePage = page{
		status: http.StatusBadRequest, Title: "This link is no longer good",
		Text: "It works once, for ten minutes, in the browser that began the install, which must allow cookies. " +
			"If you have reloaded a page that said " + appName + " is in your workspace, it still is.",
	}
)

func installedPage(workspace string, spell func(string) string) page {
	return page{status: http.StatusOK, Title: appName + " is in " + workspace, Text: "In any channel, type:", Steps: []step{
		{spell("play"), "to try a puzzle"},
		{"/invite @" + appName, "to let it post there"},
		{spell("daily setup"), "for a puzzle every day"},
		{spell("help"), "for the rest"},
	}}
}

func failurePage(err error) page {
	failed := func(status int, why string) page { return page{status: status, Title: notInstalled, Text: why} }
	switch code := errorCode(err); {
	case errors.Is(err, chat.ErrStateUsed):
		return wrongStatePage
	case errors.Is(err, errOrganisation):
		return failed(http.StatusBadRequest, "It keeps each workspace's puzzles and scores apart, so it cannot be installed for a whole organisation. Choose one workspace.")
	case errors.Is(err, errRotation):
		return failed(http.StatusInternalServerError, "This app has token rotation on, which "+appName+" does not support. Tell whoever runs it.")
	case refusesClient(err), code == "bad_redirect_uri":
		return failed(http.StatusInternalServerError, "Slack does not accept this app's settings. "+doctorAdvice)
	case code == "invalid_code", code == "code_already_used":
		return wrongStatePage
	}
	return failed(http.StatusServiceUnavailable, "Something went wrong. Please try again in a minute.")
}

var pageTemplate = template.Must(template.New("").Parse(`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<title>{{.Title}}</title>
<h1>{{.Title}}</h1>
<p>{{.Text}}</p>
{{with .Steps}}<ul>{{range .}}
<li><code>{{.Command}}</code> {{.Purpose}}</li>{{end}}
</ul>{{end}}{{with .RetryURL}}<p><a href="{{.}}">Add to Slack</a></p>{{end}}
</html>
`))

func (a *Adapter) showPage(w http.ResponseWriter, p page) {
	if p.Steps == nil {
		p.RetryURL = a.oauth.installURL()
	}
	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
	header.Set("Cache-Control", "no-store")
	header.Set("Referrer-Policy", "no-referrer") // The address holds the code.
	w.WriteHeader(p.status)
	_ = pageTemplate.Execute(w, p) // The browser may have gone.
}
