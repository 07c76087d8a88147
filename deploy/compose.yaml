name: shengji

# Docker keeps logs for ever unless told otherwise, on the disk that holds the database.
x-logging: &logging
  driver: json-file
  options: { max-size: 10m, max-file: "5" }

x-app: &app
  logging: *logging
  image: shengji
  pull_policy: never
  restart: unless-stopped
  init: true
  stop_grace_period: 20s
  # The worker writes the daily backups, and the web processes hand them out.
  volumes: [backups:/data/backups]
  environment:
    SHENGJI_URL: ${SHENGJI_URL:?set it in .env}
    SHENGJI_SECRET_KEY: ${SHENGJI_SECRET_KEY:?set it in .env}
    SHENGJI_METRICS_TOKEN: ${SHENGJI_METRICS_TOKEN:-}
    SHENGJI_TIME_ZONE: ${SHENGJI_TIME_ZONE:-UTC}
    SHENGJI_BACKUPS: ${SHENGJI_BACKUPS:-7}
    SHENGJI_EMAIL_FROM: ${SHENGJI_EMAIL_FROM:-shengji@localhost}
    SHENGJI_TRUSTED_PROXIES: 172.28.0.10
    EMAIL_URL: ${EMAIL_URL:-}
    DATABASE_URL: postgresql://shengji:${POSTGRES_PASSWORD:?set it in .env}@postgres/shengji
    REDIS_URL: redis://redis:6379/0
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

x-web: &web
  <<: *app
  command: shengji serve --host 0.0.0.0 --port 8000
  healthcheck:
    test: python -c "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/readyz')"
    interval: 10s
    start_period: 20s

services:
  postgres:
    image: postgres:17
    logging: *logging
    restart: unless-stopped
    environment:
      POSTGRES_USER: shengji
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready -q -h 127.0.0.1 -U shengji -d shengji
      interval: 2s
      retries: 30

  # It holds nothing that matters, so it saves nothing.
  redis:
    image: redis:7
    logging: *logging
    restart: unless-stopped
    command: redis-server --save ""

  migrate:
    <<: *app
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: "no"
    command: shengji migrate
    depends_on:
      postgres: { condition: service_healthy }

  # Fixed addresses, because nginx looks a name up only when it starts.
  web1:
    <<: *web
    networks: { default: { ipv4_address: 172.28.0.11 } }
  web2:
    <<: *web
    networks: { default: { ipv4_address: 172.28.0.12 } }

  worker:
    <<: *app
    command: celery -A shengji.celery_app worker --concurrency 2
  beat:
    <<: *app
    command: celery -A shengji.celery_app beat

  nginx:
    image: nginx:stable
    logging: *logging
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ./tls:/etc/nginx/tls:ro
    networks: { default: { ipv4_address: 172.28.0.10 }, edge: {} }
    depends_on:
      web1: { condition: service_healthy }
      web2: { condition: service_healthy }

networks:
  default:
    ipam:
      config: [{ subnet: 172.28.0.0/24, ip_range: 172.28.0.128/25 }]
  # With no IPv6 network, Docker would relay those visitors, and all would have one address.
  edge:
    enable_ipv6: true
    ipam:
      config: [{ subnet: "fd5e:6e67:6a69::/64" }]

volumes:
  backups:
  postgres:
