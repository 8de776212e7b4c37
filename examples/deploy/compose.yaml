# Handovarr tags, and qbit_manage deletes. docs/deploy.md has the steps.
# Both must be able to reach your qBittorrent, and Handovarr your *arr: "localhost" is the container itself.
services:
  handovarr:
    image: handovarr
    pull_policy: build # never fetch somebody else's image of this name
    build:
      context: ../..
      dockerfile: examples/deploy/Dockerfile
    user: "${PUID:-1000}:${PGID:-1000}"
    env_file: .env
    volumes:
      - ./handovarr/config:/app/config
      - ./handovarr/data:/app/data # the ledger: without it, open handoffs are forgotten
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  qbit_manage:
    image: ghcr.io/stuffanthings/qbit_manage:v4.8.1 # the version that examples/qbit-manage was run with
    user: "${PUID:-1000}:${PGID:-1000}"
    environment:
      QBT_SCHEDULE: "30" # minutes; its default is once a day
      QBT_WEB_SERVER: "false"
      QBIT_USER: ${QBIT_USER:?set it in .env}
      QBIT_PASS: ${QBIT_PASS:?set it in .env}
    volumes:
      - ./qbit_manage:/config
      - ${TORRENTS:?set it in .env}:/data/torrents
    restart: unless-stopped
