package io.github.handovarr.world;

import io.github.handovarr.contract.ClientPortContract;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.ClientPort;
import java.util.Collection;
import java.util.List;
import org.junit.jupiter.api.Nested;

/** Holds the fake client, in both its versions, to the contract of the real adapters. */
class FakeClientTest {
    @Nested
    class Version4 extends Playing {
        Version4() {
            super(4);
        }
    }

    @Nested
    class Version5 extends Playing {
        Version5() {
            super(5);
        }
    }

    abstract static class Playing extends ClientPortContract {
        private final FakeClient fake = new World(Policy.builder().build()).client();
        private final int version;

        Playing(int version) {
            this.version = version;
            fake.version(version);
        }

        @Override
        protected ClientPort client() {
            return fake.ports().get(0);
        }

        @Override
        protected List<Added> add(List<Sample> samples) {
            return samples.stream().map(this::add).toList();
        }

        private Added add(Sample sample) {
            Download download = fake.add(sample.name()).files(sample.files().toArray(String[]::new));
            long fileSize = download.files().get(0).size();
            download.totalSize(fileSize * sample.files().size());
            sample.tags().forEach(download::tag);
            if (sample.isPrivate()) {
                download.makePrivate();
            }
            switch (sample.state()) {
                case SEEDING -> download.complete();
                case FETCHING_METADATA -> download.magnet();
                case MISSING_FILES -> download.complete().state(TorrentState.MISSING_FILES);
                default -> download.stall();
            }
            return new Added(download.hash(), download.id().addedOn(), fileSize);
        }

        @Override
        protected boolean has(String hash) {
            return fake.find(hash).isPresent();
        }

        @Override
        protected Collection<String> tags(String hash) {
            return fake.find(hash).orElseThrow().tags();
        }

        @Override
        protected void restart() {
            fake.loseResumeStore();
            fake.restoreResumeStore();
        }

        @Override
        protected boolean listsPrivacy() {
            return version >= 5;
        }

        @Override
        protected boolean listsShareLimits() {
            return true;
        }
    }
}
