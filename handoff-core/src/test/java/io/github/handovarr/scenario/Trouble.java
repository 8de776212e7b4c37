package io.github.handovarr.scenario;

import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.World;

/** For each job that judges downloads, one that it matches. */
final class Trouble {
    private Trouble() {}

    static Download cause(Job job, World world) {
        Download show = world.grab("Show");
        return switch (job) {
            case REMOVE_BAD_FILES -> show.files("Show.mkv.lnk");
            case REMOVE_FAILED_IMPORTS -> show.failImport(Scenario.NOT_AN_UPGRADE);
            case REMOVE_FAILED_DOWNLOADS -> show.queuedAs(row -> row.withStatus(QueueRow.Status.FAILED));
            case REMOVE_METADATA_MISSING -> show.magnet();
            case REMOVE_MISSING_FILES -> show.state(TorrentState.MISSING_FILES);
            case REMOVE_ORPHANS -> {
                world.arr().deleteParent(show.claim().parentId().orElseThrow());
                yield show;
            }
            case REMOVE_SLOW -> show.downloadAt(1_000);
            case REMOVE_STALLED -> show.stall();
            case REMOVE_UNMONITORED -> {
                world.arr().monitor(show.claim().itemIds().get(0), false);
                yield show;
            }
            case REMOVE_DONE_SEEDING -> show.importAll().finishSeeding().tag("Obsolete");
            case SEARCH_MISSING, SEARCH_UNMET_CUTOFF, MANUAL, CUSTOM ->
                throw new IllegalArgumentException(job + " judges no download");
        };
    }
}
