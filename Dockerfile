FROM python:3.11-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/haversack \
    && /opt/haversack/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.11-slim
# The fonts for non-Latin names in a sheet's PDF. Debian keeps only its newest versions, so none is pinned.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-color-emoji fonts-wqy-microhei \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin haversack \
    && install -d -m 700 -o haversack -g haversack /app/data
COPY --from=build /opt/haversack /opt/haversack
ENV PATH=/opt/haversack/bin:$PATH \
    HEALTH_FILE=/tmp/haversack-health
USER 10001
WORKDIR /app
# The SQLite database and its backups.
VOLUME /app/data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["haversack", "health"]
ENTRYPOINT ["haversack"]
CMD ["run"]
