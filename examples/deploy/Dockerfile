# From the root of the checkout:
#   mvn -DskipTests package
#   docker build -f examples/deploy/Dockerfile -t handovarr .
FROM eclipse-temurin:17-jre

WORKDIR /app
RUN install -d -o 1000 -g 1000 -m 700 config data
COPY runner/target/handovarr.jar examples/deploy/jvm.options ./
RUN chmod a+r handovarr.jar jvm.options

USER 1000:1000
VOLUME /app/data

# /dev/shm is in memory and writable even in a read-only container, so the heartbeat wakes no disk.
ENV LANG=C.UTF-8 HANDOVARR_HEARTBEAT=/dev/shm/handovarr.heartbeat
HEALTHCHECK --interval=1m --start-period=5m \
  CMD find "$HANDOVARR_HEARTBEAT" -mmin -10 | grep -q .

ENTRYPOINT ["java", "@/app/jvm.options", "-jar", "/app/handovarr.jar"]
CMD ["run"]
