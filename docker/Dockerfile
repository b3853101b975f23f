# From the repository's top: docker build -f docker/Dockerfile -t codehop .
# The image has no Java, so it needs CODEHOP_NEO4J_URI.

FROM python:3.11-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/codehop && /opt/codehop/bin/pip install --no-cache-dir /source

FROM python:3.11-slim-bookworm
# Debian drops old versions of a package, so a pin would soon break the build.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates git openssh-client \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 codehop \
    && useradd --no-log-init --uid 10001 --gid 10001 --create-home --home-dir /data codehop
COPY --from=build /opt/codehop /opt/codehop

ENV PATH=/opt/codehop/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    CODEHOP_HOME=/data/home \
    CODEHOP_CACHE=/data/cache
USER 10001:10001
WORKDIR /data
EXPOSE 8765 8766
ENTRYPOINT ["codehop"]
CMD ["serve", "--http", "--host", "0.0.0.0"]
