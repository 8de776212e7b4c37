package io.github.handovarr.monitoring.notification;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import okhttp3.FormBody;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;

/** The services that can be notified: the longest text that each takes, its request, and what its refusals mean. */
@SuppressWarnings("ImmutableEnumChecker") // The maps are unmodifiable, and the functions have no state.
enum NotificationService {
    // ntfy makes an attachment of more than 4,096 bytes, and a character may take three.
    NTFY(
            4096 / 3,
            TitleFormat.PLAIN,
            NotificationService::ntfy,
            Map.of(
                    401, "the token, or the URL's user and password, is wrong",
                    403, "the topic needs a token that may publish to it",
                    42908, "today's messages are used up",
                    42909, "it has seen too many failed logins, so check the token")),
    // From version 3, Gotify takes a client's token as a login, and then answers 400 for want of an application.
    GOTIFY(
            4096,
            TitleFormat.PLAIN,
            NotificationService::gotify,
            Map.of(
                    400, "the token may be a client's, and must be that of an application",
                    401, "the token is not that of an application")),
    TELEGRAM(
            4096,
            TitleFormat.HTML_CODE,
            NotificationService::telegram,
            Map.of(
                    400, "chat_id is wrong, or the bot is not in that chat",
                    401, "the token is wrong",
                    403, "the bot is blocked, or nobody has written to it yet",
                    404, "the token is wrong")),
    PUSHOVER(
            1024,
            TitleFormat.PLAIN,
            NotificationService::pushover,
            Map.of(400, "the token or the user key is wrong", 429, "this month's messages are used up")),
    DISCORD(
            2000,
            TitleFormat.MARKDOWN_CODE,
            NotificationService::confirmedDiscord,
            Map.of(401, "the URL's token is wrong", 404, "there is no such webhook")),
    SLACK(
            4000,
            TitleFormat.SLACK,
            NotificationService::slack,
            Map.of(403, "it may not post there", 404, "there is no such webhook", 410, "the channel is archived")),
    APPRISE(
            2000,
            TitleFormat.LOOK_ALIKES,
            NotificationService::apprise,
            Map.of(
                    204, "Apprise has no configuration under this key, so it sent nothing",
                    424, "Apprise could not reach one of its services, or none has the tag")),
    WEBHOOK(2000, TitleFormat.LOOK_ALIKES, NotificationService::webhook, Map.of());

    private static final int DISCORD_SUPPRESS_EMBEDS = 4;

    final int limit;
    final TitleFormat titles;

    /** What each HTTP status means, or each of the five-digit codes that ntfy adds to one. */
    final Map<Integer, String> refusals;

    private final Consumer<NotificationPost> fill;

    NotificationService(int limit, TitleFormat titles, Consumer<NotificationPost> fill, Map<Integer, String> refusals) {
        this.limit = limit;
        this.titles = titles;
        this.fill = fill;
        this.refusals = refusals;
    }

    static NotificationService of(NotificationTarget target) {
        return valueOf(target.type().toUpperCase(Locale.ROOT));
    }

    Request request(NotificationTarget target, List<Notification> notifications) {
        NotificationPost post = new NotificationPost(target, notifications, this);
        fill.accept(post);
        return post.build();
    }

    /** Returns whether it always answers in JSON, so that a web page is someone else's answer. */
    boolean answersInJson() {
        return this != SLACK && this != APPRISE && this != WEBHOOK;
    }

    private static void ntfy(NotificationPost post) {
        post.request.header("Title", NotificationPost.TITLE).header("Priority", post.warns ? "4" : "3");
        if (!post.option("token").isEmpty()) {
            post.request.header("Authorization", "Bearer " + post.option("token"));
        }
        post.body = RequestBody.create(post.text, MediaType.get("text/plain; charset=utf-8"));
    }

    private static void gotify(NotificationPost post) {
        post.path("message", "message");
        post.request.header("X-Gotify-Key", post.option("token"));
        post.json.put("title", NotificationPost.TITLE).put("message", post.text).put("priority", post.warns ? 8 : 5);
    }

    /** Telegram makes no link and no mention inside code, and a tap copies it. */
    private static void telegram(NotificationPost post) {
        post.path("bot\\d+:.+", "bot" + post.option("token"));
        post.path("(?i)sendMessage", "sendMessage");
        post.json.put("chat_id", post.option("chat_id")).put("text", post.text).put("parse_mode", "HTML");
        post.json.putObject("link_preview_options").put("is_disabled", true);
    }

    /** Pushover's next higher priority would break through the user's quiet hours, so a warning has the usual one. */
    private static void pushover(NotificationPost post) {
        post.body = new FormBody.Builder()
                .add("token", post.option("token"))
                .add("user", post.option("user"))
                .add("title", NotificationPost.TITLE)
                .add("message", post.text)
                .build();
    }

    /** Without {@code wait}, Discord also answers 204 for a message that it did not save. */
    private static void confirmedDiscord(NotificationPost post) {
        post.url.setQueryParameter("wait", "true");
        discord(post);
    }

    private static void discord(NotificationPost post) {
        post.json.put("content", post.text(TitleFormat.MARKDOWN_CODE)).put("flags", DISCORD_SUPPRESS_EMBEDS);
        post.json.putObject("allowed_mentions").putArray("parse");
    }

    private static void slack(NotificationPost post) {
        post.json.put("text", post.text).put("mrkdwn", false).put("unfurl_links", false);
    }

    private static void apprise(NotificationPost post) {
        post.json.put("title", NotificationPost.TITLE).put("body", post.text);
        post.json.put("type", post.warns ? "warning" : "info").put("format", "text");
    }

    /** The fields of three services side by side, and the events for a program. */
    private static void webhook(NotificationPost post) {
        apprise(post);
        discord(post);
        slack(post);
        // Other chats read Slack's field too, and mark it up, so here it keeps its look-alikes.
        post.json.put("text", post.text.replace("&", "&amp;"));
        post.json.putPOJO("events", post.notifications.stream().map(Notification::event));
    }
}
