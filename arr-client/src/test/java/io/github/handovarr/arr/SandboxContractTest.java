package io.github.handovarr.arr;

import io.github.handovarr.contract.ArrPortContract;
import io.github.handovarr.model.Redownload;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.port.ArrPort;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxArr;
import io.github.handovarr.sandbox.SandboxQbit;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The contract of every *arr, against each app of the sandbox. */
@ParameterizedClass
@EnumSource(App.class)
class SandboxContractTest extends ArrPortContract {
    @Parameter
    App app;

    private SandboxQbit qbit;
    private SandboxArr sandbox;
    private ArrClient client;
    private boolean interactive;

    @BeforeEach
    void start() {
        qbit = SandboxQbit.start();
        sandbox = SandboxArr.start(app, qbit);
        sandbox.settings().wantedEndpoints(true).clock(InstantSource.fixed(now()));
        ServiceType type = ServiceType.valueOf(app.name().replaceFirst("_\\d", ""));
        client = ArrClient.builder(type, sandbox.url(), sandbox.apiKey()).build();
    }

    @AfterEach
    void stop() {
        sandbox.close();
        qbit.close();
    }

    @Override
    protected ArrPort arr() {
        return client;
    }

    @Override
    protected Instant now() {
        return Instant.parse("2026-05-01T10:00:00Z");
    }

    @Override
    protected Grab grab(String title, int items) {
        Release release = Release.of(title).items(items);
        Download download = sandbox.grab(interactive ? release.interactive() : release);
        List<Long> itemIds =
                download.items().stream().map(item -> (long) item.id()).toList();
        return new SandboxGrab(
                sandbox, download, download.downloadId(), download.parent().id(), itemIds);
    }

    @Override
    protected String grabHybrid(String title) {
        return sandbox.grab(Release.of(title).hybrid()).grabId();
    }

    @Override
    protected void redownload(Redownload setting) {
        sandbox.settings().redownload(setting.automatic()).redownloadInteractive(setting.afterInteractiveSearch());
    }

    @Override
    protected void grabInteractively() {
        interactive = true;
    }

    @Override
    protected List<List<Long>> searches() {
        return sandbox.searches().stream()
                .map(search -> search.itemIds().stream().map(Integer::longValue).toList())
                .toList();
    }

    @Override
    protected boolean hasPacks() {
        return app != App.RADARR && app != App.WHISPARR_3;
    }

    private record SandboxGrab(SandboxArr arr, Download download, String downloadId, long parentId, List<Long> itemIds)
            implements Grab {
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
            download.importFiles();
        }

        @Override
        public void failImport(String message) {
            download.failImport(message);
        }

        @Override
        public void unmonitor() {
            download.items().forEach(item -> item.monitored(false));
        }

        @Override
        public void deleteParent() {
            arr.deleteParent(download.parent());
        }
    }
}
