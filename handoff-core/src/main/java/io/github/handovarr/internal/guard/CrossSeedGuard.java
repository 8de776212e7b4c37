package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Reason;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps files from being deleted that another torrent uses, finished or not, by the same path or through symbolic links. */
public final class CrossSeedGuard extends Guard {
    private final View view;

    /** Each is built only if a pass asks, since it covers every torrent. */
    private @Nullable List<Listed> withData;

    private @Nullable SharedPaths paths;
    private @Nullable SymlinkedTorrents links;

    CrossSeedGuard(View view) {
        this.view = view;
    }

    /** Before a write it reads the file lists afresh, since files may have been renamed. */
    @Override
    Optional<Hold> examine(Facts facts, GuardReads evidence) {
        return facts.download().listed.flatMap(listed -> {
            view.footprints.mayShareFiles(listed).forEach(evidence::dependsOn);
            if (listed.torrent().contentPath().isEmpty()) {
                return Optional.empty();
            }
            Optional<Listed> user = paths().user(evidence, listed, false)
                    .or(() -> view.policy.crossSeedsAreHardlinks() ? Optional.empty() : links().user(evidence, listed))
                    .or(() -> facts.fresh() && evidence.gap().isEmpty()
                            ? paths().user(evidence, listed, true)
                            : Optional.empty());
            return user.map(Listed::torrent)
                    .map(other -> new Hold(
                            other.checking() && !other.complete() ? Reason.MAY_BE_CROSS_SEED : Reason.CROSS_SEED,
                            other.name()));
        });
    }

    /** Checks a download that no job is asking about. */
    public Optional<Hold> check(DetailLookup lookup, Download download) {
        return check(Facts.of(lookup, download, view.policy.manual()));
    }

    /** Returns whether this guard's answer says that there is a cross-seed, and not just that there may be. */
    public static boolean isCertain(Optional<Hold> answer) {
        return answer.filter(hold -> hold.reason() == Reason.CROSS_SEED).isPresent();
    }

    private SharedPaths paths() {
        if (paths == null) {
            paths = new SharedPaths(withData());
        }
        return paths;
    }

    private SymlinkedTorrents links() {
        if (links == null) {
            links = new SymlinkedTorrents(withData());
        }
        return links;
    }

    private List<Listed> withData() {
        if (withData == null) {
            withData = view.services.clients().stream()
                    .flatMap(client -> client.torrents.stream().map(torrent -> new Listed(client, torrent)))
                    .filter(Listed::mayHaveData)
                    .toList();
        }
        return withData;
    }
}
