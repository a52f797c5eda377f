# Two processes with a shard each, on one PostgreSQL. Put DISCORD_TOKEN and POSTGRES_PASSWORD in .env, then:
#   docker compose up --detach --build
name: haversack

x-settings: &settings
  DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
  DATABASE_URL: postgresql://haversack@postgres/haversack
  PGPASSWORD: &password ${POSTGRES_PASSWORD:?Choose a POSTGRES_PASSWORD and put it in .env}
  GAMES: ${GAMES:-}
  SERVERS: ${SERVERS:-}
  BACKUP_DAYS: ${BACKUP_DAYS:-}
  REMOVED_SERVER_DAYS: ${REMOVED_SERVER_DAYS:-}
  RATE_LIMIT: ${RATE_LIMIT:-}
  LOG_LEVEL: ${LOG_LEVEL:-}
  DISCORD_API_URL: ${DISCORD_API_URL:-}
  DISCORD_GATEWAY_URL: ${DISCORD_GATEWAY_URL:-}
  SHARD_COUNT: "2"

x-bot: &bot
  build: .
  init: true
  restart: unless-stopped
  volumes:
    - backups:/app/data
  depends_on:
    postgres:
      condition: service_healthy

services:
  shard-0:
    <<: *bot
    environment:
      <<: *settings
      SHARD_IDS: "0"

  shard-1:
    <<: *bot
    environment:
      <<: *settings
      SHARD_IDS: "1"

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: haversack
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, as the server that first makes the database listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=haversack]
      interval: 5s
      retries: 12

volumes:
  backups:
  postgres:
