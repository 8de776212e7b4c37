package io.github.handovarr.simulation;

import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.TrackerHandling;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The services and the configuration that a history begins with.
 *
 * @param arrs one *arr, or two
 * @param clients the quirks of one torrent client, or of two
 * @param shuffle the seed by which each cycle's inputs are also put in other orders, or zero for no such check
 */
record Setting(
        List<Arr> arrs,
        List<Set<ClientQuirk>> clients,
        TrackerHandling privateHandling,
        TrackerHandling publicHandling,
        Map<Job, Policies.JobSetting> jobs,
        List<Overrides.Entry> overrides,
        Set<Quirk> quirks,
        int shuffle) {
    record Arr(ServiceType type, Set<ArrQuirk> quirks) {}

    /** A way to differ from the plainest setting. */
    enum Quirk {
        CONFIRMS_REMOVAL_AT_ONCE(40),
        ONE_ACTION_PER_CYCLE(15),
        CLIENT_CONFIGURED_TWICE(10),
        USENET_CLIENT(15),
        SECOND_CLIENT_NOT_CONFIGURED(45),
        /** Of two services of a type, each keeps its name or else its URL, since nothing else tells them apart. */
        SIBLINGS_KEEP_THEIR_NAMES(50),
        /** Once the faults stop, a cycle runs before the cleaner does. */
        CLEANER_COMES_LATE(60);

        final int percent;

        Quirk(int percent) {
            this.percent = percent;
        }
    }

    enum ArrQuirk {
        NO_REDOWNLOAD(25),
        NO_REDOWNLOAD_AFTER_INTERACTIVE_SEARCH(50),
        INTERACTIVE_GRABS(20);

        final int percent;

        ArrQuirk(int percent) {
            this.percent = percent;
        }
    }

    enum ClientQuirk {
        /** As Deluge. */
        NO_TAGS(8),
        /** As Transmission, whose first label is the category, and which may lose labels in a crash. */
        LABELS(12),
        VERSION_4(50),
        NO_UPLOADS(35),
        A_BYSTANDER(75),
        TWO_MORE_BYSTANDERS(20),
        PRIVATE_BYSTANDERS(50);

        final int percent;

        ClientQuirk(int percent) {
            this.percent = percent;
        }
    }

    boolean has(Quirk quirk) {
        return quirks.contains(quirk);
    }
}
