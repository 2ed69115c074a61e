name: millrace

# The services listen on the container's loopback, which a published port cannot reach. A relay opens only the two
# that ask for a password.
x-relay: &relay
  build: .
  init: true
  network_mode: service:cluster
  restart: unless-stopped
  depends_on:
    cluster:
      condition: service_started
      restart: true

services:
  cluster:
    build: .
    hostname: millrace
    init: true
    restart: unless-stopped
    stop_grace_period: 5m
    ports:
      - 127.0.0.1:8085:28085
      - 127.0.0.1:8090:28090
    volumes:
      - home:/var/lib/millrace
      - results:/opt/millrace/results
      # The directory with millrace.yaml, .env, the input and the Spotify landing files.
      - ${MILLRACE_PROJECT:-.}:/project

  airflow-relay:
    <<: *relay
    command: [socat, "TCP-LISTEN:28085,fork,reuseaddr", "TCP:127.0.0.1:8085"]

  superset-relay:
    <<: *relay
    command: [socat, "TCP-LISTEN:28090,fork,reuseaddr", "TCP:127.0.0.1:8090"]

volumes:
  home:
  results:
