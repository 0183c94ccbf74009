# Two replicas on PostgreSQL, behind a proxy that gets its own certificate.
# It needs Docker Compose 2.23.1 or later.
# From the top of the repository, with the settings in .env:
#
#   docker compose --env-file .env -f docs/compose.yaml up -d --build
name: rollbot

x-rollbot: &rollbot
  build: ..
  restart: unless-stopped
  read_only: true
  mem_limit: 1g
  stop_grace_period: 30s
  depends_on:
    database:
      condition: service_healthy
  environment:
    DISCORD_TOKEN: ${DISCORD_TOKEN:-}
    DISCORD_GUILD_ID: ${DISCORD_GUILD_ID:-}
    DISCORD_PUBLIC_KEY: ${DISCORD_PUBLIC_KEY:-}
    DISCORD_API_URL: ${DISCORD_API_URL:-}
    SLACK_BOT_TOKEN: ${SLACK_BOT_TOKEN:-}
    SLACK_APP_TOKEN: ${SLACK_APP_TOKEN:-}
    SLACK_SIGNING_SECRET: ${SLACK_SIGNING_SECRET:-}
    SLACK_CLIENT_ID: ${SLACK_CLIENT_ID:-}
    SLACK_CLIENT_SECRET: ${SLACK_CLIENT_SECRET:-}
    PUBLIC_URL: ${PUBLIC_URL:-} # for many workspaces: https:// and ROLLBOT_DOMAIN
    TOKEN_KEY: ${TOKEN_KEY:-}
    SLACK_API_URL: ${SLACK_API_URL:-}
    METRICS_ADDR: ${METRICS_ADDR:-:9090}
    LOG_LEVEL: ${LOG_LEVEL:-}
    GOGC: ${GOGC:-}
    GOMEMLIMIT: ${GOMEMLIMIT:-}
    # The database and the proxy below decide these.
    DATABASE_URL: postgres://rollbot@database/rollbot?sslmode=disable
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    HTTP_ADDR: ":8080"

services:
  rollbot-1: *rollbot
  rollbot-2: *rollbot

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: rollbot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, rollbot]
      interval: 5s
      start_period: 2m # the first start makes the database

  proxy:
    image: caddy:2.11 # 2.6 loses a request that it retries on the other replica
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data
    configs:
      - source: caddyfile
        target: /etc/caddy/Caddyfile

configs:
  caddyfile:
    content: |
      ${ROLLBOT_DOMAIN:?set ROLLBOT_DOMAIN in .env} {
        @routes path /discord/interactions /slack/events /slack/install /slack/oauth
        handle @routes {
          reverse_proxy rollbot-1:8080 rollbot-2:8080 {
            # Not /readyz: with the database down, users must still get a reply.
            health_uri /healthz
            health_timeout 1s
            health_interval 2s
            lb_try_duration 2s
          }
        }
        handle {
          respond 404
        }
      }

volumes:
  database:
  certificates:
