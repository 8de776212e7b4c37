# Handovarr's side of config.yml: it only tags, and qbit_manage deletes.

job_defaults:
  action_mode: tag_only
  handoff_tag: cleanup-ready    # each also gets cleanup-ready-public or cleanup-ready-private
  # An unfinished private torrent earns no seeding time, so qbit_manage keeps it.
  # When its handoff is overdue, have it blocklisted and replaced all the same.
  on_timeout: follow_up

jobs:
  remove_stalled:
  remove_metadata_missing:
  remove_failed_imports:

instances:
  sonarr:
    - base_url: http://localhost:8989
      api_key: !ENV SONARR_API_KEY
  radarr:
    - base_url: http://localhost:7878
      api_key: !ENV RADARR_API_KEY

download_clients:
  qbittorrent:
    - base_url: http://localhost:8080
      username: !ENV QBIT_USER
      password: !ENV QBIT_PASS
