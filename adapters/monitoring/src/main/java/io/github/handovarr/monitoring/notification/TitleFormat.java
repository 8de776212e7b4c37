package io.github.handovarr.monitoring.notification;

import io.github.handovarr.monitoring.DisplayText;
import java.util.regex.Pattern;

/** How a service is given a title, so that it can be copied but cannot mention anyone or mark anything up. */
enum TitleFormat {
    /** Exact, for a service that shows text as it is. */
    PLAIN,
    /** Exact, with the three escapes that Slack asks for. */
    SLACK,
    /** Exact, as Telegram's HTML for code. */
    HTML_CODE,
    /** As Markdown's code. Only a backtick is changed, since it would end that. */
    MARKDOWN_CODE,
    /** For a receiver that passes it on to services which each escape in their own way. */
    LOOK_ALIKES;

    private static final int PART_LIMIT = 200;
    private static final String SPECIAL = "@<>*`~|[]\\";
    private static final String HARMLESS = "＠‹›∗ˋ∼¦()∖";
    private static final Pattern EMPHASIS = Pattern.compile("(?<!\\p{Alnum})_|_(?!\\p{Alnum})");
    private static final Pattern LINK_DOT = Pattern.compile("\\.(?=\\S)");
    private static final Pattern LINK_COLON = Pattern.compile(":(?=\\S)");

    /** Returns a notification's line: its title, if it has one, and then its text. */
    String line(Notification notification) {
        String title = DisplayText.shorten(DisplayText.clean(notification.title()), PART_LIMIT);
        String shown = switch (this) {
            case PLAIN -> "“" + title + "”";
            case SLACK -> "“" + escaped(title) + "”";
            case HTML_CODE -> "<code>" + escaped(title) + "</code>";
            case MARKDOWN_CODE -> "`" + title.replace('`', 'ˋ') + "`";
            case LOOK_ALIKES -> "“" + lookAlike(title) + "”";
        };
        boolean escapes = this == SLACK || this == HTML_CODE;
        return (title.isEmpty() ? "" : shown) + (escapes ? escaped(notification.text()) : notification.text());
    }

    /** Returns outside text, cleaned and cut short, in a form that has no meaning in any service. */
    static String inert(String outside) {
        return lookAlike(DisplayText.shorten(DisplayText.clean(outside), PART_LIMIT));
    }

    /** Replaces each character that has a meaning in some service by one that only looks the same. */
    static String lookAlike(String plain) {
        String text = plain;
        for (int i = 0; i < SPECIAL.length(); i++) {
            text = text.replace(SPECIAL.charAt(i), HARMLESS.charAt(i));
        }
        text = EMPHASIS.matcher(text).replaceAll("ˍ");
        text = LINK_DOT.matcher(text).replaceAll("․");
        return LINK_COLON.matcher(text).replaceAll("∶");
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
