package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Client;
import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.Source;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Torrent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps files from being deleted that another complete torrent seeds, by the same path or through symbolic links. */
public final class CrossSeedGuard implements Guard {
    private final View view;

    /** Built only if a pass asks, since it covers every torrent. */
    private @Nullable Index index;

    /** Built apart from the index, since it is never asked for where cross-seeds are hard links. */
    private @Nullable Twins twins;

    private record Index(List<Listed> possiblyComplete, SharedPaths paths) {}

    CrossSeedGuard(View view) {
        this.view = view;
    }

    /** Before a write it reads the file lists afresh, since files may have been renamed. */
    @Override
    public Optional<Hold> check(Facts facts) {
        return check(facts.inquiry(), facts.download())
                .or(() -> withFiles(facts.download())
                        .filter(listed -> facts.fresh())
                        .flatMap(listed -> index().paths().hold(facts.inquiry(), listed, true)));
    }

    /** Goes by the file lists that the engine remembers. */
    public Optional<Hold> check(Source source, Download download) {
        return withFiles(download).flatMap(listed -> {
            Optional<Hold> byPath = index().paths().hold(source, listed, false);
            return view.policy.crossSeedsAreHardlinks() || isCertain(byPath)
                    ? byPath
                    : twins().hold(listed).or(() -> byPath);
        });
    }

    /** Returns whether this guard's answer says that there is a cross-seed, and not just that there may be. */
    public static boolean isCertain(Optional<Hold> answer) {
        return answer.filter(hold -> hold.reason() == Reason.CROSS_SEED).isPresent();
    }

    private static Optional<Listed> withFiles(Download download) {
        return download.listed.filter(listed -> !listed.torrent().contentPath().isEmpty());
    }

    private Twins twins() {
        if (twins == null) {
            twins = new Twins(index().possiblyComplete());
        }
        return twins;
    }

    private Index index() {
        if (index == null) {
            List<Listed> possiblyComplete = new ArrayList<>();
            for (Client client : view.services.clients()) {
                for (Torrent torrent : client.torrents) {
                    // After a restart, a complete torrent shows no progress until it has been checked.
                    if ((torrent.complete() || torrent.checking())
                            && !torrent.contentPath().isEmpty()) {
                        possiblyComplete.add(new Listed(client, torrent));
                    }
                }
            }
            index = new Index(possiblyComplete, new SharedPaths(possiblyComplete));
        }
        return index;
    }
}
