package io.github.handovarr.model;

/** The kinds of service that Handovarr talks to. */
public enum ServiceType {
    SONARR("Sonarr"),
    RADARR("Radarr"),
    LIDARR("Lidarr"),
    READARR("Readarr"),
    WHISPARR("Whisparr"),
    QBITTORRENT("qBittorrent");

    private final String label;

    ServiceType(String label) {
        this.label = label;
    }

    /** Returns the product's name, as its makers spell it. */
    public String label() {
        return label;
    }

    /** Returns whether this is an *arr rather than a download client. */
    public boolean isArr() {
        return this != QBITTORRENT;
    }
}
