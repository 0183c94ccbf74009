package slacktest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/rollbot/rollbot/bot/chat"
)

type file struct {
	chat.File
	id        string
	workspace *state
	length    int
	// readyAt is zero until the upload is completed.
	readyAt time.Time
	// sharedIn is nil for a file that was given to the bot, or is its own.
	sharedIn *channel
}

// file returns nil for a file of another workspace.
func (s *state) file(id string) *file {
	if f := s.files[id]; f != nil && f.workspace == s {
		return f
	}
	return nil
}

// visible is false in a conversation that the bot is not in, whatever its scopes.
func (f *file) visible() bool { return f.sharedIn == nil || !f.sharedIn.outside }

func (f *file) processed() bool { return !f.readyAt.IsZero() && !time.Now().Before(f.readyAt) }

func (f *file) mimetype() string { return http.DetectContentType(f.Data) }

func (s *state) describe(f *file) object {
	info := object{"id": f.id, "name": f.Name, "size": len(f.Data), "url_private": s.http.URL + "/files/" + f.id, "mimetype": ""}
	if f.processed() {
		info["mimetype"] = f.mimetype()
	}
	return info
}

// attach stores a person's files, and describes them for a payload.
func (s *state) attach(files []chat.File, sharedIn *channel) []object {
	described := []object{}
	for _, content := range files {
		f := s.store(content)
		f.sharedIn = sharedIn
		described = append(described, s.describe(f))
	}
	return described
}

// Store keeps a file that no message carries, and returns its id.
func (s *Server) Store(content chat.File) string {
	defer s.lock()()
	return s.store(content).id
}

func (s *state) store(content chat.File) *file {
	f := &file{File: content, id: s.newID("F"), workspace: s, readyAt: time.Now()}
	s.files[f.id] = f
	return f
}

func (s *apiServer) startUpload(args url.Values) (object, *refusal) {
	length, _ := strconv.Atoi(args.Get("length"))
	switch {
	case s.noUploads:
		return nil, refuse("file_uploads_disabled")
	case length <= 0 || args.Get("filename") == "":
		return nil, &refusal{"invalid_arguments", "an upload needs a name and a length"}
	}
	if err := within("alt_txt", args.Get("alt_txt"), 0, 1000); err != nil {
		return nil, malformed("alt_txt_too_large", err)
	}
	f := &file{File: chat.File{Name: args.Get("filename"), Alt: args.Get("alt_txt")}, id: s.newID("F"), workspace: s.state, length: length}
	s.files[f.id] = f
	return object{"file_id": f.id, "upload_url": s.http.URL + "/upload/" + f.id}, nil
}

func (s *apiServer) serveUpload(w http.ResponseWriter, r *http.Request) {
	var data []byte
	part, _, err := r.FormFile("file")
	if err == nil {
		data, err = io.ReadAll(part)
	}
	if r.Context().Err() != nil {
		return // The bot died while sending.
	}
	s = s.in(func() *state { return cmp.Or(s.files[r.PathValue("file")], &file{}).workspace })
	s.withFaults(w, r, UploadURL, func(w http.ResponseWriter) {
		defer s.lock()()
		f := s.files[r.PathValue("file")]
		if err != nil || f == nil || len(data) != f.length {
			s.record(UploadURL, &refusal{"bad_request", "the bytes are not those announced"})
			http.Error(w, "bad upload", http.StatusBadRequest)
			return
		}
		f.Data = data
		fmt.Fprintf(w, "OK - %d", len(data))
	})
}

func (s *apiServer) completeUpload(args url.Values) (object, *refusal) {
	var listed []struct{ ID string }
	if json.Unmarshal([]byte(args.Get("files")), &listed) != nil || len(listed) != 1 {
		return nil, &refusal{"invalid_arguments", "files must list the upload"}
	}
	f := s.file(listed[0].ID)
	if f == nil || f.Data == nil || !f.readyAt.IsZero() {
		return nil, &refusal{"file_not_found", "an upload is completed once, after its bytes"}
	}
	f.readyAt = time.Now().Add(s.config.FileDelay)
	if id := args.Get("channel_id"); id != "" {
		c, refused := s.writable(id)
		if refused != nil {
			return nil, refused
		}
		// The share appears only once the file is processed, maybe after later posts.
		time.AfterFunc(s.config.FileDelay, func() {
			defer s.lock()()
			s.add(c, "", &message{fromBot: true, thread: args.Get("thread_ts"), shown: shown{files: []chat.File{f.File}}})
		})
	}
	return object{"files": []object{{"id": f.id, "title": f.Name}}}, nil
}

func (s *apiServer) fileInfo(args url.Values) (object, *refusal) {
	f := s.file(args.Get("file"))
	if f == nil {
		return nil, refuse("file_not_found")
	}
	if !f.visible() {
		return nil, refuse("not_visible")
	}
	return object{"file": s.describe(f)}, nil
}

func (s *apiServer) serveDownload(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	f := s.files[r.PathValue("file")]
	caller := s.tokens[bearer(r)]
	allowed := caller != nil && s.tokenFaults[bearer(r)] == "" && slices.Contains(caller.scopes, "files:read")
	allowed = allowed && (f == nil || (f.workspace == caller && f.visible()))
	s.mu.Unlock()
	switch {
	case !allowed:
		http.Redirect(w, r, "/signin?redir="+url.QueryEscape(r.URL.Path), http.StatusFound)
	case f == nil:
		http.NotFound(w, r)
	default:
		w.Header().Set("Content-Length", strconv.Itoa(len(f.Data)))
		_, _ = w.Write(f.Data) // The client may have gone.
	}
}
