package io.github.handovarr.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.KnownDownload;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.port.RequestInbox;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What the core relies on in every {@link RequestInbox}. */
public abstract class RequestInboxContract {
    /** Returns the inbox under test, which is new for each test. */
    protected abstract RequestInbox inbox();

    /** Adds a request, as another process or thread would. */
    protected abstract void add(Request request);

    private Request added(int second) {
        var download = new DownloadId(new Service(ServiceType.SONARR, "", "http://sonarr"), "ABC");
        Request request = new KnownDownload(download, Optional.empty(), "Show")
                .request(Request.Kind.KEEP, Instant.ofEpochSecond(second));
        add(request);
        return request;
    }

    @Test
    void aRequestWaitsHoweverOftenItIsListed() {
        assertThat(inbox().pending()).isEmpty();
        Request first = added(1);
        Request second = added(2);

        assertThat(inbox().pending()).containsExactly(first, second);
        assertThat(inbox().pending()).containsExactly(first, second);
    }

    @Test
    void removingOneLeavesTheOthersAndMayBeRepeated() {
        Request first = added(1);
        Request second = added(2);
        List<Request> listedBefore = inbox().pending();

        inbox().remove(first);
        inbox().remove(first);

        assertThat(inbox().pending()).containsExactly(second);
        assertThat(listedBefore).containsExactly(first, second);
    }
}
