package io.github.handovarr.runner.config;

import java.util.List;

/** The commented config that {@code init} writes where it cannot ask. */
public final class StarterConfig {
    // The config that is written from a user's answers has these parts too.
    static final String GENERAL = """
            general:
              test_run: true       # Only show what would happen. Nothing is changed anywhere.
              timer: 10            # Minutes between cycles.
              protected_tag: Keep  # A torrent with this tag is never touched.
            """;
    static final String TAG_ONLY = """
            job_defaults:
              action_mode: tag_only       # Handovarr deletes no torrent. It tags, and the cleaner decides.
              handoff_tag: cleanup-ready  # It also gets cleanup-ready-public or cleanup-ready-private.
              on_timeout: follow_up       # If the torrent stays too long, find a replacement anyway.
            """;
    static final String JOBS = """

            # A job is on when it is listed here.
            jobs:
              remove_stalled: true
              remove_metadata_missing: true
              remove_failed_imports: true  # Only if the release is at fault, never for a full disk.
              remove_bad_files: true       # Fakes: no video in it, only a program or the like.
              # remove_slow:
              #   min_speed: 100  # kB/s

            overrides:
              - when: {privacy: private}            # It may seed for weeks, so do not wait for its end:
                followup_trigger: on_tagged         # find a replacement as soon as it is tagged.
            """;
    static final String REMOVE_USENET = """
              - when: {protocol: [usenet, debrid]}  # These have no tags, and nothing to seed.
                action_mode: remove
            """;
    static final String WEB = """

            # A read-only status page at http://127.0.0.1:9999
            # web:
            #   enabled: true
            """;

    private static final String STEPS = """
            # Handovarr finds bad downloads and tags them. Your cleaner, such as qbit_manage, deletes
            # them when that is safe. Then Handovarr has the *arr blocklist the release and find another.
            #
            # 1. Fill in the lines marked FILL IN.
            # 2. Give qbit_manage its rules:         handovarr pair FILE --output NEW
            # 3. Test the config and every service:  handovarr check --qbit-manage NEW
            # 4. See what would happen:              handovarr plan
            # 5. Set test_run to false, and start:   handovarr run
            #
            # docs/configuration.md has every key. Indent with spaces, never with tabs.

            """;
    private static final String SERVICES = """

            instances:
              sonarr:
                - base_url: http://localhost:8989  # FILL IN
                  api_key: 'PASTE-THE-API-KEY'     # FILL IN, from Settings > General in Sonarr.
              # radarr:
              #   - base_url: http://localhost:7878
              #     api_key: 'PASTE-THE-API-KEY'

            download_clients:
              qbittorrent:
                - base_url: http://localhost:8080  # FILL IN, with the address of the Web UI.
                  username: admin                  # FILL IN
                  password: 'PASTE-THE-PASSWORD'   # FILL IN, or write: !ENV NAME_OF_A_VARIABLE
              # For transmission and deluge, see docs/transmission-and-deluge.md.

            """;
    private static final String TEXT = STEPS + GENERAL + SERVICES + TAG_ONLY + JOBS + REMOVE_USENET + WEB;

    private StarterConfig() {}

    /** Returns its text. Once it is filled in, it changes nothing until {@code test_run} is turned off. */
    public static String text() {
        return TEXT;
    }

    /** Returns those of a config's secrets that are still this file's placeholders. */
    public static List<String> unfilled(Config config) {
        return config.secrets().stream()
                .filter(secret -> secret.startsWith("PASTE-THE-") && TEXT.contains("'" + secret + "'"))
                .sorted()
                .toList();
    }
}
