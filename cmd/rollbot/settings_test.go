package main

import (
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestEnvFileAsPeopleSaveIt(t *testing.T) {
	const clean = "HTTP_ADDR=:81\nMETRICS_ADDR=\nDATABASE_URL=my.db\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean":           clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll("# settings\n"+clean, "\n", "\r"),
		"byte-order mark": "\ufeff" + clean,
		"UTF-16":          utf16,
		"no last break":   strings.TrimSpace(clean),
		"for a shell":     "export HTTP_ADDR=':81'\nexport DATABASE_URL=\"my.db\"\n",
		"spaced":          "  HTTP_ADDR = :81 \n\nDATABASE_URL =\tmy.db\n",
		"comments":        "HTTP_ADDR=:81 # health\nMETRICS_ADDR= # off\nDATABASE_URL=my.db\n",
		"a # in comments": "HTTP_ADDR=':81' # not #80\nMETRICS_ADDR= # off # for now\nDATABASE_URL=my.db # see #12\n",
		"a bare port":     "HTTP_ADDR=81\nDATABASE_URL=my.db\n",
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for _, name := range []string{"HTTP_ADDR", "METRICS_ADDR", "DATABASE_URL", "LOG_LEVEL"} {
				t.Setenv(name, "") // so that it is put back
				if err := os.Unsetenv(name); err != nil {
					t.Fatal(err)
				}
			}
			if err := os.WriteFile(envFile, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			s, err := loadSettings()
			if err != nil || s.httpAddr != ":81" || s.metricsAddr != "" || s.databaseURL != "my.db" {
				t.Errorf("got %q, %q, %q and error %v", s.httpAddr, s.metricsAddr, s.databaseURL, err)
			}
		})
	}
}

func TestEnvFileExpandsEarlierSettings(t *testing.T) {
	got, err := parseEnv("PORT=81\nHTTP_ADDR=:${PORT}\nPGPASSWORD='a$PORT'\n")
	if want := map[string]string{"PORT": "81", "HTTP_ADDR": ":81", "PGPASSWORD": "a$PORT"}; err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestMalformedEnvFileIsNeverQuoted(t *testing.T) {
	for _, line := range []string{"hush", "hush-hush", `TOKEN="hush`, "TOKEN hush", "set TOKEN=hush", "=hush", "[hush]"} {
		_, err := parseEnv("# settings\n" + line + "\nOTHER=\"hush\"\n")
		if err == nil || !strings.Contains(err.Error(), "line 2") || strings.Contains(err.Error(), "hush") {
			t.Errorf("%q gave %v", line, err)
		}
	}
}

func TestConceal(t *testing.T) {
	s := settings{databaseURL: "postgres://bot:the-long-password@127.0.0.1/bot"}
	s.discord.Token, s.slack.BotToken = "the.discord.token", "xoxb-the-bot-token"
	var out strings.Builder
	fmt.Fprint(s.redact(&out), "Bot the.discord.token, xoxb-the-bot-token, xoxb-1-installed and the-long-password")
	if want := "Bot [secret], [secret], [secret] and [secret]"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
