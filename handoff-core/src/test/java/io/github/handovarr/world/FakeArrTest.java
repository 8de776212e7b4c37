package io.github.handovarr.world;

import io.github.handovarr.contract.ArrPortContract;
import io.github.handovarr.model.Redownload;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.ArrPort;
import java.time.Instant;
import java.util.List;

/** Holds the fake *arr to the contract of the real adapter. */
class FakeArrTest extends ArrPortContract {
    private final World world = new World(Policy.builder().build());
    private final FakeArr fake = world.arr();

    @Override
    protected ArrPort arr() {
        return new FakeArrPort(fake.service(), fake, world.wire());
    }

    @Override
    protected Instant now() {
        return world.clock().trueNow();
    }

    @Override
    protected Grab grab(String title, int items) {
        Download download = world.grab(title, items).stall();
        fake.refresh();
        Claim claim = download.claim();
        return new FakeGrab(download, download.queueId(), claim.parentId().orElseThrow(), claim.itemIds());
    }

    @Override
    protected String grabHybrid(String title) {
        Download download = world.grab(title).hybrid().stall();
        fake.refresh();
        return download.id().v1();
    }

    @Override
    protected void redownload(Redownload setting) {
        fake.redownload(setting.automatic(), setting.afterInteractiveSearch());
    }

    @Override
    protected void grabInteractively() {
        fake.interactive(true);
    }

    @Override
    protected List<List<Long>> searches() {
        return fake.searches().stream().map(FakeArr.Search::itemIds).toList();
    }

    private record FakeGrab(Download download, String downloadId, long parentId, List<Long> itemIds) implements Grab {
        @Override
        public boolean exists() {
            return download.exists();
        }

        @Override
        public void delete() {
            download.delete();
        }

        @Override
        public void importAll() {
            download.importAll();
        }

        @Override
        public void failImport(String message) {
            download.failImport(message);
        }

        @Override
        public void unmonitor() {
            itemIds.forEach(item -> download.claim().arr().monitor(item, false));
        }

        @Override
        public void deleteParent() {
            download.claim().arr().deleteParent(parentId);
        }
    }
}
