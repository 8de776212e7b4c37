package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.Source;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Reason;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps files from being deleted that another complete torrent seeds, by the same path or through symbolic links. */
public final class CrossSeedGuard implements Guard {
    private final View view;

    /** Indexes over every torrent, built only if a pass asks. */
    private @Nullable SharedPaths paths;

    private @Nullable Twins twins;

    CrossSeedGuard(View view) {
        this.view = view;
    }

    /** Before a write it reads the file lists afresh, since files may have been renamed. */
    @Override
    public Optional<Hold> check(Facts facts) {
        return check(facts.inquiry(), facts.download())
                .or(() -> withFiles(facts.download())
                        .filter(listed -> facts.fresh())
                        .flatMap(listed -> paths().hold(facts.inquiry(), listed, true)));
    }

    /** Goes by the file lists that the engine remembers. */
    public Optional<Hold> check(Source source, Download download) {
        return withFiles(download).flatMap(listed -> {
            Optional<Hold> byPath = paths().hold(source, listed, false);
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

    private SharedPaths paths() {
        if (paths == null) {
            paths = new SharedPaths(possiblyComplete());
        }
        return paths;
    }

    private Twins twins() {
        if (twins == null) {
            twins = new Twins(possiblyComplete().map(Listed::torrent).toList());
        }
        return twins;
    }

    /** After a restart, a complete torrent shows no progress until it has been checked. */
    private Stream<Listed> possiblyComplete() {
        return view.services.clients().stream()
                .flatMap(client -> client.torrents.stream()
                        .filter(torrent -> (torrent.complete() || torrent.checking())
                                && !torrent.contentPath().isEmpty())
                        .map(torrent -> new Listed(client, torrent)));
    }
}
