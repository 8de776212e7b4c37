package io.github.handovarr.runner.config;

/** The maps that a config is made of. */
enum Section {
    TOP("at the top level, with no indentation"),
    GENERAL("under general"),
    JOB_DEFAULTS("under job_defaults, or under a job"),
    JOBS("under jobs"),
    JOB("under a job"),
    OVERRIDE("in an entry under overrides, beside its when"),
    WHEN("inside the when of an override"),
    INSTANCES("under instances"),
    ARR("in an entry of an *arr under instances"),
    DOWNLOAD_CLIENTS("under download_clients"),
    QBITTORRENT("in an entry under download_clients.qbittorrent"),
    TRANSMISSION("in an entry under download_clients.transmission"),
    DELUGE("in an entry under download_clients.deluge"),
    WEB("under web"),
    NOTIFICATION("in an entry under notifications");

    private final String where;

    Section(String where) {
        this.where = where;
    }

    /** Returns where its keys belong, to finish a sentence. */
    String where() {
        return where;
    }

    /** Returns whether a stray word here may well be a password or an API key. */
    boolean nearSecrets() {
        return switch (this) {
            case INSTANCES, ARR, DOWNLOAD_CLIENTS, QBITTORRENT, TRANSMISSION, DELUGE, WEB, NOTIFICATION -> true;
            default -> false;
        };
    }
}
