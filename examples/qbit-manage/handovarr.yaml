# Handovarr's side of config.yml: it only tags, and qbit_manage deletes.

job_defaults:
  action_mode: tag_only
  handoff_tag: cleanup-ready    # each also gets cleanup-ready-public or cleanup-ready-private
  on_timeout: follow_up         # If the torrent stays too long, find a replacement anyway.

jobs:
  remove_stalled:
  remove_metadata_missing:
  remove_failed_imports:
  remove_bad_files:

overrides:
  - when: {privacy: private}            # It may seed for weeks, so do not wait for its end:
    followup_trigger: on_tagged         # find a replacement as soon as it is tagged.
  - when: {protocol: [usenet, debrid]}  # These have no tags, and nothing to seed.
    action_mode: remove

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
