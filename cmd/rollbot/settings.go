package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/joho/godotenv"

	"github.com/rollbot/rollbot/adapters/discord"
	"github.com/rollbot/rollbot/adapters/slack"
	"github.com/rollbot/rollbot/parse"
)

const envFile = ".env"

// settings is what the environment and the .env file say.
type settings struct {
	discord     discord.Config
	slack       slack.Config
	databaseURL string
	httpAddr    string
	metricsAddr string
	logLevel    slog.Level
}

func loadSettings() (settings, error) {
	if err := loadEnvFile(); err != nil {
		return settings{}, usageError{err}
	}
	s := settings{
		discord: discord.Config{
			Token:     getenv("DISCORD_TOKEN"),
			PublicKey: getenv("DISCORD_PUBLIC_KEY"),
			GuildID:   getenv("DISCORD_GUILD_ID"),
			APIURL:    getenv("DISCORD_API_URL"),
		},
		slack: slack.Config{
			BotToken:      getenv("SLACK_BOT_TOKEN"),
			AppToken:      getenv("SLACK_APP_TOKEN"),
			SigningSecret: getenv("SLACK_SIGNING_SECRET"),
			ClientID:      getenv("SLACK_CLIENT_ID"),
			ClientSecret:  getenv("SLACK_CLIENT_SECRET"),
			PublicURL:     getenv("PUBLIC_URL"),
			TokenKey:      getenv("TOKEN_KEY"),
			APIURL:        getenv("SLACK_API_URL"),
		},
		databaseURL: cmp.Or(getenv("DATABASE_URL"), "rollbot.db"),
	}
	var httpFault, metricsFault error
	s.httpAddr, httpFault = listenAddress("HTTP_ADDR")
	s.metricsAddr, metricsFault = listenAddress("METRICS_ADDR")
	if err := errors.Join(httpFault, metricsFault); err != nil {
		return settings{}, usageError{err}
	}
	if s.logLevel.UnmarshalText([]byte(cmp.Or(getenv("LOG_LEVEL"), "info"))) != nil {
		return settings{}, usageError{errors.New("LOG_LEVEL must be debug, info, warn or error")}
	}
	return s, nil
}

func getenv(name string) string { return strings.TrimSpace(os.Getenv(name)) }

// listenAddress reads a setting, and takes a bare port for that port on every
// interface.
func listenAddress(name string) (string, error) {
	address := getenv(name)
	if address == "" {
		return "", nil
	}
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	if _, port, err := net.SplitHostPort(address); err == nil {
		if _, err := strconv.ParseUint(port, 10, 16); err == nil {
			return address, nil
		}
	}
	return "", fmt.Errorf("%s must be a port or an address with one, such as 8080 or 127.0.0.1:8080", name)
}

// loadEnvFile adds the file's settings to the environment, where it lacks them.
func loadEnvFile() error {
	data, err := os.ReadFile(envFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	text, err := parse.Decode(data)
	if err != nil {
		return fmt.Errorf("%s: %w", envFile, err)
	}
	values, err := parseEnv(text)
	if err != nil {
		return err
	}
	for name, value := range values {
		if _, set := os.LookupEnv(name); set {
			continue
		}
		if err := os.Setenv(name, value); err != nil {
			return fmt.Errorf("%s: %s: %w", envFile, name, err)
		}
	}
	return nil
}

var (
	lineBreak   = regexp.MustCompile(`\r\n?|\n`)
	settingName = regexp.MustCompile(`^[A-Za-z_][\w.]*$`)
	// godotenv would cut an unquoted value at its last " #", and take a comment
	// for the value of an empty setting.
	trailingComment = regexp.MustCompile(`^([^=]*=(?:\s*[^\s'"].*?)??)\s+#.*`)
)

// parseEnv checks each line alone first, so that an unclosed quote cannot
// swallow the secrets below it. It drops godotenv's errors, which quote them.
func parseEnv(text string) (map[string]string, error) {
	lines := lineBreak.Split(text, -1)
	for i, line := range lines {
		lines[i] = trailingComment.ReplaceAllString(line, "$1")
		setting, err := godotenv.Unmarshal(lines[i])
		wellFormed := err == nil
		for name := range setting {
			wellFormed = wellFormed && settingName.MatchString(name)
		}
		if !wellFormed {
			return nil, fmt.Errorf("line %d of %s is not NAME=value or a # comment, or leaves a quote open", i+1, envFile)
		}
	}
	values, err := godotenv.Unmarshal(strings.Join(lines, "\n"))
	if err != nil {
		return nil, fmt.Errorf("%s is not lines of NAME=value", envFile)
	}
	return values, nil
}

func (s settings) hasToken() bool {
	return s.discord.Token != "" || s.slack.BotToken != "" || s.slack.AppToken != "" || s.slack.UsesOAuth()
}

// redact returns a writer that blanks the secrets. Nothing should write one,
// but a library's error may quote whatever it was given.
func (s settings) redact(out io.Writer) io.Writer {
	secrets := []string{s.discord.Token, s.slack.BotToken, s.slack.AppToken, s.slack.SigningSecret, s.slack.ClientSecret, s.slack.TokenKey}
	if database, err := url.Parse(s.databaseURL); err == nil {
		password, _ := database.User.Password()
		secrets = append(secrets, password)
	}
	// Blanking a short one would garble ordinary words, and so give it away.
	const shortest = 12
	var pairs []string
	for _, secret := range secrets {
		if len(secret) >= shortest {
			pairs = append(pairs, secret, "[secret]")
		}
	}
	return redactor{out, strings.NewReplacer(pairs...)}
}

// slackToken matches the tokens of installations, which are not among the settings.
var slackToken = regexp.MustCompile(`xox[a-z][-.][\w.-]+`)

type redactor struct {
	out     io.Writer
	secrets *strings.Replacer
}

func (c redactor) Write(p []byte) (int, error) {
	if _, err := io.WriteString(c.out, slackToken.ReplaceAllString(c.secrets.Replace(string(p)), "[secret]")); err != nil {
		return 0, err
	}
	return len(p), nil
}

func (s settings) logger() *slog.Logger {
	return slog.New(slog.NewTextHandler(s.redact(os.Stderr), &slog.HandlerOptions{Level: s.logLevel}))
}
