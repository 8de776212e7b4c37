package io.github.handovarr.model;

/** The kinds of service that Handovarr talks to: the *arr first, and then the download clients. */
public enum ServiceType {
    SONARR("Sonarr"),
    RADARR("Radarr"),
    LIDARR("Lidarr"),
    READARR("Readarr"),
    WHISPARR("Whisparr"),
    QBITTORRENT("qBittorrent"),
    TRANSMISSION("Transmission"),
    DELUGE("Deluge"),
    /** A download client that an embedder brings. */
    OTHER_CLIENT("Download client");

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
        return compareTo(QBITTORRENT) < 0;
    }
}
