package io.github.handovarr.arr;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.github.handovarr.http.Required;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A download client or an indexer, as an *arr lists it. Each has only some of the flags. */
record Provider(
        long id,
        @Required String name,
        String implementation,
        String protocol,
        List<Setting> fields,
        boolean enable,
        boolean removeCompletedDownloads,
        boolean removeFailedDownloads,
        boolean enableRss,
        boolean enableAutomaticSearch,
        boolean enableInteractiveSearch) {
    record Setting(String name, @Nullable JsonNode value) {}

    DownloadClient downloadClient() {
        return new DownloadClient(
                name,
                implementation,
                enable,
                torrent(),
                setting("host").asText(""),
                setting("port").asInt(),
                removeCompletedDownloads,
                removeFailedDownloads);
    }

    /** Each app names the setting after its media, such as {@code tvCategory}, and gives it no value if it is not set. */
    Optional<String> category() {
        return fields.stream()
                .map(Setting::name)
                .filter(key -> key.matches("[a-z]+Category"))
                .findFirst()
                .map(key -> setting(key).asText(""));
    }

    Indexer indexer() {
        JsonNode rejects = setting("rejectBlocklistedTorrentHashesWhileGrabbing");
        return new Indexer(
                name,
                implementation,
                enableRss || enableAutomaticSearch || enableInteractiveSearch,
                torrent(),
                Optional.of(rejects).filter(JsonNode::isBoolean).map(JsonNode::asBoolean),
                !setting("failDownloads").isEmpty());
    }

    private boolean torrent() {
        return protocol.toLowerCase(Locale.ROOT).startsWith("torrent");
    }

    private JsonNode setting(String key) {
        return fields.stream()
                .filter(field -> field.name().equals(key))
                .map(Setting::value)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(MissingNode.getInstance());
    }
}
