package io.github.handovarr.monitoring;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Replacement;

/** How a piece of text stands out. A terminal shows it as colour, and the page as a class. */
public enum Style {
    PLAIN(""),
    HEADING("1"),
    QUIET("2"),
    GOOD("32"),
    WARNING("33"),
    BAD("31");

    private final String code;

    Style(String code) {
        this.code = code;
    }

    static Style of(Reason reason) {
        return switch (reason.kind()) {
            case OUTAGE, HOLD, GUARD -> WARNING;
            case FAILED, OVERDUE -> BAD;
            case FOLLOWED_UP, CLEAR -> GOOD;
            default -> PLAIN;
        };
    }

    static Style of(Replacement replacement) {
        return switch (replacement.state()) {
            case GRABBED -> PLAIN;
            case IMPORTED -> GOOD;
            case FAILED -> WARNING;
        };
    }

    String paint(String text) {
        return this == PLAIN || text.isEmpty() ? text : "\033[" + code + "m" + text + "\033[0m";
    }
}
