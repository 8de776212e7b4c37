package io.github.handovarr.port;

/** A call to a service failed. Its message is stored and shown, so it holds no secret. */
public final class ServiceException extends Exception {
    private static final long serialVersionUID = 1L;

    /** How it failed. */
    public enum Kind {
        /** The request was certainly not acted on, and others would fare no better: no connection, or no login. */
        UNREACHABLE,
        /** No whole answer came in time. A write may have had its effect. */
        NO_ANSWER,
        /** The service does not know the torrent, row or endpoint. A write had no effect. */
        NOT_FOUND,
        /** The service turned this request down. A write had no effect. */
        REJECTED,
        /** The service answered with an error, or with something unusable. A write may have had its effect. */
        BAD_ANSWER
    }

    private final Kind kind;

    /** Creates one. It takes no cause, whose message could show a URL's secrets. */
    public ServiceException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    /** Returns how it failed. */
    public Kind kind() {
        return kind;
    }
}
