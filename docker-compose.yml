# Nutgraf scaled out. Copy .env.example to .env, fill it in, and run: docker compose up --detach

x-nutgraf: &nutgraf
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    NUTGRAF_SECRET_KEY: ${NUTGRAF_SECRET_KEY:?Set NUTGRAF_SECRET_KEY in .env}
    DATABASE_URL: postgres://nutgraf@postgres:5432/nutgraf
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://:${REDIS_PASSWORD:?Set REDIS_PASSWORD in .env}@redis:6379/0
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

# The heartbeat is a task, so it needs both beat and a worker.
x-heartbeat: &heartbeat
  test: [CMD, nutgraf, status, --alive]
  interval: 60s
  timeout: 20s
  start_period: 60s

services:
  web:
    <<: *nutgraf
    command: [nutgraf, serve]
    ports:
      - ${PUBLISH_ON:-127.0.0.1:8000}:8000
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - >-
          import http.client, os;
          site = http.client.HTTPConnection('127.0.0.1', int(os.environ['NUTGRAF_PORT']));
          site.request('GET', '/healthz');
          assert site.getresponse().status == 200
      interval: 30s
      timeout: 10s
      start_period: 60s

  worker:
    <<: *nutgraf
    command: [nutgraf, worker]
    healthcheck: *heartbeat

  beat:
    <<: *nutgraf
    command: [nutgraf, beat]
    healthcheck: *heartbeat

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, -c, max_connections=200]
    shm_size: 256mb
    environment:
      POSTGRES_USER: nutgraf
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=nutgraf]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --requirepass, "${REDIS_PASSWORD:?Set REDIS_PASSWORD in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
  redis:
