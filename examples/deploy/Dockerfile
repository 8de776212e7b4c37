# From the root of a checkout, with nothing built:
#   docker build -f examples/deploy/Dockerfile -t handovarr .
ARG BUILD_IMAGE=maven:3-eclipse-temurin-17
ARG RUNTIME_IMAGE=eclipse-temurin:17-jre

# The jar is the same for every processor, so this stage never runs under emulation.
FROM --platform=$BUILDPLATFORM $BUILD_IMAGE AS build
WORKDIR /src
COPY . .
RUN mvn -B -q -Dquick -DskipTests -pl runner -am package && tar -xzf runner/target/handovarr.tar.gz -C /opt

FROM $RUNTIME_IMAGE
COPY --from=build /opt/handovarr /opt/handovarr
WORKDIR /app
RUN install -d -o 1000 -g 1000 -m 700 config data

USER 1000:1000
VOLUME /app/data

# /dev/shm is in memory and writable even in a read-only container, so the heartbeat wakes no disk.
ENV LANG=C.UTF-8 HANDOVARR_HEARTBEAT=/dev/shm/handovarr.heartbeat PATH=/opt/handovarr/bin:$PATH
HEALTHCHECK --interval=1m --start-period=5m \
  CMD find "$HANDOVARR_HEARTBEAT" -mmin -10 | grep -q .

ENTRYPOINT ["/opt/handovarr/bin/handovarr"]
CMD ["run"]
