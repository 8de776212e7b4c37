package io.github.handovarr.runner.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NotificationsTest extends Loading {
    private static final Set<String> FOR_PEOPLE =
            Set.of("settled", "attention", "overdue", "failed", "service_down", "service_up");
    private static final String LIST = """
            - type: NTFY
              url: https://ntfy.example/secret-topic
              events: [Attention, handed-off]
            - {type: telegram, token: '12:bot-secret', chat_id: -1001}
            - {type: pushover, token: app-secret, user: user-secret}
            - {type: gotify, url: 'http://gotify/message?token=gotify-secret'}
            - {type: telegram, url: 'http://proxy/bot34:url-secret/sendMessage?chat_id=5'}
            """;

    @Test
    void aWebhookGetsEveryStepAndNoSummary() {
        assertThat(with("notifications: [{type: webhook, url: 'http://a'}]")
                        .notifications()
                        .get(0)
                        .events())
                .contains("handed_off", "removed", "followed_up", "withdrawn", "guard", "attention")
                .doesNotContain("settled");
    }

    @Test
    void readsEachEntryAndKeepsItsSecrets() {
        Config config = with("notifications:\n" + LIST);
        assertThat(config.notifications())
                .containsExactly(
                        new NotificationConfig(
                                "ntfy",
                                "https://ntfy.example/secret-topic",
                                Map.of(),
                                Set.of("attention", "handed_off")),
                        new NotificationConfig(
                                "telegram",
                                "https://api.telegram.org/",
                                Map.of("token", "12:bot-secret", "chat_id", "-1001"),
                                FOR_PEOPLE),
                        new NotificationConfig(
                                "pushover",
                                "https://api.pushover.net/1/messages.json",
                                Map.of("token", "app-secret", "user", "user-secret"),
                                FOR_PEOPLE),
                        new NotificationConfig(
                                "gotify", "http://gotify/message?token=gotify-secret", Map.of(), FOR_PEOPLE),
                        new NotificationConfig(
                                "telegram",
                                "http://proxy/bot34:url-secret/sendMessage?chat_id=5",
                                Map.of(),
                                FOR_PEOPLE));
        assertThat(config.secrets())
                .contains(
                        "/secret-topic",
                        "12:bot-secret",
                        "app-secret",
                        "user-secret",
                        "gotify-secret",
                        "34:url-secret");
        assertThat(config.toString()).doesNotContain("-secret", "secret-");
        assertThat(config.notices()).isEmpty();
    }

    @Test
    void theVariableGivesTheSame() {
        Config fromVariable = variables("NOTIFICATIONS", LIST);
        assertThat(settings(fromVariable)).isEqualTo(settings(with("notifications:\n" + LIST)));
    }

    @Test
    void readsTheUrlAndTheTokenFromFiles() {
        write("config/url", "https://ntfy.example/secret-topic\r\n");
        write("config/token", "tk_secret\n");
        Config config = with("notifications: {type: ntfy, url_file: url, token_file: token}");
        assertThat(config.notifications())
                .containsExactly(new NotificationConfig(
                        "ntfy", "https://ntfy.example/secret-topic", Map.of("token", "tk_secret"), FOR_PEOPLE));
        assertThat(config.secrets()).contains("/secret-topic", "tk_secret");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{url: 'http://a/hush'}|type: is missing",
                "{type: hush, url: 'http://a'}|type: must be one of ntfy, gotify",
                "{type: slack}|url: is missing",
                "{type: slack, url: a/hush}|url: has no scheme",
                "{type: gotify, url: 'http://a'}|token: is missing, and gotify needs it",
                "{type: telegram, token: hush}|chat_id: is missing",
                "{type: pushover, token: hush}|user: is missing",
                "{type: ntfy, url: 'http://a', events: [hush]}|events: must be one of settled, attention, overdue",
                "{type: ntfy, url: 'http://a', token:hush}|unknown key"
            })
    void refusesAnEntryThatCannotWork(String entry, String problem) {
        assertThat(error(() -> with("notifications:\n  - " + entry)))
                .contains("line 2", problem)
                .doesNotContain("hush");
    }

    @Test
    void saysWhenATypeDoesNotUseAKey() {
        Config config = with("notifications: [{type: slack, url: 'http://a', token: hush}]");
        assertThat(config.notices()).singleElement().asString().endsWith("token: has no effect on slack");
        assertThat(config.notifications().get(0).options()).isEmpty();
    }
}
