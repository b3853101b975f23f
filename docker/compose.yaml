# Neo4j with GDS, the MCP server and a sync that stays running. See docs/sync.md#deployment.
name: codehop

x-codehop: &codehop
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    neo4j:
      condition: service_healthy

x-login: &login
  CODEHOP_NEO4J_URI: bolt://neo4j:7687
  CODEHOP_NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set it in docker/.env}

services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    stop_grace_period: 2m
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set it in docker/.env}
      NEO4J_PLUGINS: '["graph-data-science"]'
      NEO4J_server_memory_heap_max__size: ${NEO4J_HEAP:-4g}
      NEO4J_server_memory_pagecache_size: ${NEO4J_PAGE_CACHE:-1g}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      # Otherwise a statement is planned anew for each size of each list that it is given.
      NEO4J_internal_cypher_use__parameter__size: "false"
      # LOAD CSV may read neither files nor addresses.
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: "0.0.0.0/0,::/0"
    ports:
      - ${NEO4J_BIND:-127.0.0.1}:7474:7474
      - ${NEO4J_BIND:-127.0.0.1}:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      # The image starts without GDS if it cannot fetch it, so the check asks for GDS.
      test:
        - CMD-SHELL
        - NEO4J_PASSWORD="$${NEO4J_AUTH#*/}" cypher-shell -u neo4j "RETURN gds.version()"
      interval: 30s
      timeout: 20s
      start_period: 5m

  mcp:
    <<: *codehop
    command: [serve, --http, --host, 0.0.0.0]
    environment:
      <<: *login
      # `codehop token add` keeps its tokens in the volume. With none at all, this will not start.
      CODEHOP_TOKENS: ${CODEHOP_TOKENS:-}
    ports:
      - ${MCP_BIND:-127.0.0.1}:8765:8765
    volumes:
      - mcp:/data
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import http.client as h; c = h.HTTPConnection("127.0.0.1", 8765); c.request("GET", "/health"); exit(c.getresponse().status != 200)
      interval: 30s
      timeout: 10s
      start_period: 1m

  sync:
    <<: *codehop
    command:
      - sync
      - /etc/codehop/repositories.toml
      - --interval=${SYNC_INTERVAL:-15m}
      - --webhook
      - --host=0.0.0.0
    environment:
      <<: *login
      CODEHOP_WEBHOOK_SECRET: ${CODEHOP_WEBHOOK_SECRET:?set it in docker/.env}
      GIT_TOKEN: ${GIT_TOKEN:-}
    ports:
      - ${WEBHOOK_BIND:-127.0.0.1}:8766:8766
    volumes:
      - sync:/data
      - type: bind
        source: ./repositories.toml
        target: /etc/codehop/repositories.toml
        read_only: true
        bind:
          create_host_path: false
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import http.client as h; c = h.HTTPConnection("127.0.0.1", 8766); c.request("GET", "/health"); exit(c.getresponse().status != 200)
      interval: 30s
      timeout: 10s
      start_period: 1m

volumes:
  graph:
  mcp:
  sync:
