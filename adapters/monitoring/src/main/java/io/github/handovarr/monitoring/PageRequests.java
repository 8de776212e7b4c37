package io.github.handovarr.monitoring;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Passes on what a person asks for on the page, and remembers it until the ledger has it. */
final class PageRequests {

    /** Each form carries it. Another site can make a browser post, but cannot read the page to learn this. */
    private final String token = UUID.randomUUID().toString();

    /** The last request about each download. */
    private final Map<String, Request> sent = new ConcurrentHashMap<>();

    private final Consumer<Request> inbox;

    PageRequests(Consumer<Request> inbox) {
        this.inbox = inbox;
    }

    String token() {
        return token;
    }

    boolean isToken(String offered) {
        return MessageDigest.isEqual(offered.getBytes(StandardCharsets.UTF_8), token.getBytes(StandardCharsets.UTF_8));
    }

    /** Makes the request, or returns why it cannot be made. A second click makes no second request. */
    synchronized Optional<String> press(Supplier<StatusSnapshot> current, String id, Request.Kind kind) {
        StatusSnapshot snapshot = current.get();
        DownloadStory story = DownloadStory.of(snapshot, id).orElse(null);
        if (story == null) {
            return Optional.of("Too late: the download is no longer flagged, or has left its queue.");
        } else if (story.isWaitingFor(kind)) {
            return Optional.empty();
        } else if (!story.allows(kind)) {
            return Optional.of(story.whyNot(kind));
        }
        Request request = story.subject(kind).orElseThrow().request(kind, snapshot.now());
        if (snapshot.testRun()) {
            sent.put(story.id(), request.withReason(Reason.TEST_RUN).withEnded(request.at()));
        } else {
            inbox.accept(request);
            sent.put(story.id(), request);
        }
        return Optional.empty();
    }

    /** Returns the ledger with the requests that the engine has yet to take up. */
    Ledger withSent(Ledger ledger) {
        Set<String> taken = ledger.requests().stream().map(Request::id).collect(Collectors.toSet());
        sent.values().removeIf(request -> taken.contains(request.id()));
        Stream<Request> waiting = sent.values().stream().sorted(Comparator.comparing(Request::at));
        return ledger.withRequests(
                Stream.concat(ledger.requests().stream(), waiting).toList());
    }
}
