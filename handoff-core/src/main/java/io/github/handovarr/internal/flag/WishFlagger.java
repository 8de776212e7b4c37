package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.job.ManualJobSettings;
import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.ledger.Request.Wish;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import java.util.Optional;

/** Turns a person's wish for a replacement into a flag, which then goes through the same guards as any job's. */
final class WishFlagger {
    private WishFlagger() {}

    /** Returns the flag for a wish. {@code adoptedTag} is the handoff tag, if the torrent has it already. */
    static Flag flag(DetailLookup lookup, Download download, Wish wish, Optional<String> adoptedTag) {
        JobPolicy manual = lookup.view.policy.manual();
        Reading<JobPolicy> settings = lookup.settings(manual, download);
        Privacy privacy = download.listed
                .flatMap(listed -> lookup.privacy(listed).value())
                .orElse(Privacy.UNKNOWN);
        JobPolicy job = ManualJobSettings.settings(settings.value().orElse(manual), wish, privacy, download.isUsenet());
        Verdict verdict =
                Hold.ifUnknown(settings).map(Hold::verdict).orElse(Verdict.match(ManualJobSettings.cause(wish)));
        return Flag.of(Facts.of(lookup, download, job), verdict, adoptedTag);
    }

    /** Returns the wish that a flag was made for, unless it is a job's. */
    static Optional<Wish> behind(Flag flag, View view) {
        if (flag.job().job() != Job.MANUAL) {
            return Optional.empty();
        }
        return flag.adopts()
                ? Optional.of(Wish.byTag(flag.job().handoffTag()))
                : view.replaceRequest(flag.download()).map(Request::wish);
    }
}
