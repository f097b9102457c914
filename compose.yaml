# A club's server, behind the host's proxy. Put INKHORN_URL and POSTGRES_PASSWORD (letters and digits) in .env.
services:
  inkhorn:
    build: .
    command: serve --host 0.0.0.0 --workers 2
    environment:
      INKHORN_URL: ${INKHORN_URL:?}
      DATABASE_URL: postgres://postgres:${POSTGRES_PASSWORD:?}@postgres/postgres
      REDIS_URL: redis://redis
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["data:/data"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
    restart: unless-stopped
  postgres:
    image: postgres:17
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck: { test: pg_isready -h 127.0.0.1, interval: 2s }
    volumes: ["postgres:/var/lib/postgresql/data"]
    restart: unless-stopped
  redis:
    image: redis:7
    restart: unless-stopped
volumes:
  data:
  postgres:
