FROM node:26-trixie-slim

# Set-up fetches Java 17, Maven, Python, PostgreSQL and Redis from conda-forge, into the volume.
COPY --from=mambaorg/micromamba:2 /bin/micromamba /usr/local/bin/micromamba
# Trino and Maven run on Debian's JDK. Unlike conda-forge's, it trusts a proxy's certificate that is added to the image.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates openjdk-25-jdk-headless procps socat \
    && rm -rf /var/lib/apt/lists/* \
    && install --directory --owner=node --group=node /opt/millrace /var/lib/millrace /project

USER node
ENV MILLRACE_HOME=/var/lib/millrace MILLRACE_OUT=/opt/millrace/results
COPY --chown=node:node . /opt/millrace
# The launcher installs and builds before it prints the help.
RUN bash /opt/millrace/scripts/run_pipeline.sh --help

WORKDIR /project
CMD ["bash", "/opt/millrace/scripts/setup_cluster.sh", "--supervise"]
