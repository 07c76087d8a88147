# Built from the project's root: docker build -f deploy/Dockerfile .
FROM python:3.13-slim-trixie

# For `shengji backup` and `restore`. It must be no older than the server in compose.yaml.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --create-home --home-dir /data shengji \
    && install -d -o shengji -m 700 /data/backups

COPY . /src
RUN pip install --no-cache-dir -c /src/requirements.txt /src && rm -rf /src

USER shengji
WORKDIR /data
ENV SHENGJI_DATA_DIR=/data PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["shengji", "serve", "--host", "0.0.0.0"]
