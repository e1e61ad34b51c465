FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/kotobako
WORKDIR /src
COPY . .
RUN /opt/kotobako/bin/pip install --no-cache-dir -r requirements.txt

FROM python:3.11-slim-bookworm
# With no REDIS_URL, the bot starts this Redis itself and saves to /data.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends redis-server tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home kotobako \
    && install -d -o kotobako -m 700 /data
COPY --from=build /opt/kotobako /opt/kotobako
ENV PATH=/opt/kotobako/bin:$PATH KOTOBAKO_DATA_DIR=/data PORT=8000 PYTHONUNBUFFERED=1
USER kotobako
WORKDIR /home/kotobako
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.environ[\"PORT\"]}/healthz', timeout=5)"]
ENTRYPOINT ["tini", "--"]
CMD ["kotobako", "serve"]
