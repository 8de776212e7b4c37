package io.github.handovarr.internal.view;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.policy.JobPolicy;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Gives one stage the details that have been read, such as file lists. It lists those that the snapshot lacks, which the stage returns as its needs. */
public final class DetailLookup implements DetailSource {
    public final View view;
    public final LedgerDraft draft;

    private final Set<Need<?>> needs = new LinkedHashSet<>();

    public DetailLookup(LedgerDraft draft) {
        this.view = draft.view;
        this.draft = draft;
    }

    @Override
    public <T> Reading<T> ask(Need<T> need) {
        return view.snapshot.details().get(need).orElseGet(() -> {
            if (view.services.outage(need.service()).isPresent()) {
                return Reading.unavailable(need.service().label() + " did not answer");
            }
            needs.add(need);
            return Reading.notReadYet();
        });
    }

    public List<Need<?>> needs() {
        return List.copyOf(needs);
    }

    public Reading<Privacy> privacy(Listed listed) {
        return view.privacies.of(this, listed);
    }

    /** Returns a job's settings for one download, with the overrides that apply to it. */
    public Reading<JobPolicy> settings(JobPolicy job, Download download) {
        return settings(job, download, Optional.empty());
    }

    /** The same, with what its handoff remembers of a download that has left the queue or lost its trackers. */
    public Reading<JobPolicy> settings(JobPolicy job, Download download, Optional<Handoff> handoff) {
        return view.policy.overrides().isEmpty()
                ? Reading.of(job)
                : view.policy.forDownload(job, new DownloadSubject(view, this, download, handoff));
    }

    /** Returns the tags to send so that a torrent gets these, and stays in its *arr's queue. */
    public Reading<List<String>> tagsToSend(Download download, String clientName, List<String> tags) {
        if (!download.needsCategory() || !download.hasArr()) {
            return Reading.of(tags);
        }
        return ask(new Need.Category(download.id.service(), clientName))
                .map(category -> Stream.concat(Stream.of(category).filter(name -> !name.isEmpty()), tags.stream())
                        .distinct()
                        .toList());
    }

    /** Returns a download's history in its own *arr. */
    public Reading<History> history(Download download) {
        return History.read(this, download.id.service(), download);
    }
}
