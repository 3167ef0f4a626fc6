# Buzzbingo with PostgreSQL. Put the Slack settings and POSTGRES_PASSWORD in .env.
services:
  bot:
    build: .
    env_file: .env
    environment:
      DATABASE_URL: postgres://buzzbingo@database/buzzbingo
      PGPASSWORD: ${POSTGRES_PASSWORD:?add POSTGRES_PASSWORD to .env}
      # These hold inside the container, whatever .env says.
      HOST: ""
      PORT: "3000"
      HEALTH_PORT: "3001"
    ports:
      # For the https proxy in front of HTTP mode or Add to Slack.
      - 127.0.0.1:3000:3000
      # /healthz and /metrics.
      - 127.0.0.1:3001:3001
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: buzzbingo
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?add POSTGRES_PASSWORD to .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new volume answers on its socket alone.
      test: pg_isready --host 127.0.0.1 --username buzzbingo
      interval: 5s
      start_period: 30s
    restart: unless-stopped

volumes:
  database:
