package io.github.handovarr.check;

import static io.github.handovarr.check.Finding.Level.ADVICE;
import static io.github.handovarr.check.Finding.Level.OK;
import static io.github.handovarr.check.Finding.Level.PROBLEM;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.arr.ArrClient;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffOrigin;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.qbit.QbitClient;
import io.github.handovarr.runner.config.Config;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Await;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.QbitVersion;
import io.github.handovarr.sandbox.RealQbit;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxArr;
import io.github.handovarr.sandbox.SandboxQbit;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CheckTest {
    private final SandboxQbit qbit = SandboxQbit.start();
    private final SandboxArr sonarr = SandboxArr.start(App.SONARR, qbit);
    private final Config.Builder config = Config.builder().source("config.yaml");
    private Policy policy = Policy.builder()
            .enable(Job.REMOVE_STALLED, job -> job.actionMode(ActionMode.TAG_ONLY))
            .build();
    private List<QbitClient> clients = List.of(client(qbit.url(), "", Qbit.PASSWORD));
    private List<ArrClient> arrs = List.of(arr(ServiceType.SONARR, sonarr.url(), sonarr.apiKey()));
    private Ledger ledger = Ledger.empty();

    @BeforeEach
    void leaveDeletionToTheCleaner() {
        sonarr.client().removeCompleted(false).removeFailed(false);
        sonarr.settings().rejectBlocklistedHashes(true);
    }

    @AfterEach
    void nothingWasWritten() {
        try (qbit;
                sonarr) {
            assertThat(sonarr.writes()).isEmpty();
            assertThat(qbit.requests())
                    .allMatch(request ->
                            request.method().equals("GET") || request.path().endsWith("auth/login"));
        }
    }

    private static QbitClient client(String url, String name, String password) {
        return QbitClient.builder(url).name(name).login(Qbit.USERNAME, password).build();
    }

    private static ArrClient arr(ServiceType type, String url, String key) {
        return ArrClient.builder(type, url, key).build();
    }

    private List<Finding> check() {
        return Check.run(config.policy(policy).build(), clients, arrs, ledger);
    }

    private List<Finding> faults() {
        return check().stream().filter(finding -> finding.level() != OK).toList();
    }

    private void findsOnly(Finding.Level level, String... words) {
        assertThat(faults()).singleElement().satisfies(finding -> {
            assertThat(finding.line()).contains(words);
            assertThat(finding.level()).isEqualTo(level);
            assertThat(finding.remedy()).isNotBlank();
        });
    }

    @Test
    void aSoundSetUpGetsOneLineForEachPart() {
        sonarr.grab("Show.S01E01");
        sonarr.followUsenet("SABnzbd");
        assertThat(check())
                .allMatch(finding -> finding.level() == OK)
                .extracting(Finding::text)
                .satisfiesExactly(
                        text -> assertThat(text).contains("remove_stalled"),
                        text -> assertThat(text).containsPattern("qBittorrent v\\d"),
                        text -> assertThat(text).contains("Sonarr 4."));
    }

    @Test
    void aWrongPasswordIsTriedOnceHoweverManyNamesTheServerHas() {
        clients = IntStream.range(0, 6)
                .mapToObj(i -> client(qbit.url(), "name" + i, "wrong"))
                .toList();
        findsOnly(PROBLEM, "password was refused");
        assertThat(qbit.failedLogins()).isEqualTo(1);
    }

    @Test
    void aWrongApiKey() {
        arrs = List.of(arr(ServiceType.SONARR, sonarr.url(), "wrong"));
        findsOnly(PROBLEM, sonarr.url() + ": api_key was refused");
    }

    @Test
    void anotherApp() {
        arrs = List.of(arr(ServiceType.RADARR, sonarr.url(), sonarr.apiKey()));
        findsOnly(PROBLEM, "this is Sonarr, not Radarr");
    }

    @Test
    void aMissingUrlBase() {
        sonarr.settings().urlBase("/tv");
        findsOnly(PROBLEM, "set base_url to http://127.0.0.1:" + sonarr.port() + "/tv");
    }

    @Test
    void anOldVersion() {
        sonarr.settings().version("3.0.10.1567");
        findsOnly(ADVICE, "version 4 and later");
    }

    @Test
    void aServiceThatIsDownLeavesTheOthersChecked() {
        qbit.down();
        sonarr.settings().redownload(false);
        assertThat(faults()).extracting(Finding::level).containsExactly(PROBLEM, ADVICE);
    }

    @Test
    void oneFailingEndpointLeavesTheRestOfItsServiceChecked() {
        sonarr.on("GET", "indexer").status(500);
        sonarr.settings().redownload(false);
        assertThat(faults())
                .extracting(Finding::text)
                .satisfiesExactly(
                        text -> assertThat(text).contains("its indexers could not be read"),
                        text -> assertThat(text).contains("Redownload"));
    }

    @Test
    void servicesAreAskedSideBySide() {
        qbit.on("GET", "app/version")
                .before(() -> Await.until("the *arr", () -> !sonarr.reads().isEmpty()));
        assertThat(faults()).isEmpty();
    }

    @Test
    void theArrsOwnRemoval() {
        sonarr.client().removeCompleted(true);
        findsOnly(ADVICE, "Remove Completed");
        sonarr.client().removeCompleted(false);
        sonarr.settings().failDownloads(0);
        assertThat(faults()).isEmpty();
        sonarr.client().removeFailed(true);
        assertThat(faults())
                .extracting(Finding::text)
                .satisfiesExactly(
                        text -> assertThat(text).startsWith("Remove Failed"),
                        text -> assertThat(text).contains("failDownloads"));
    }

    @Test
    void redownloadMattersUnlessHandovarrSearches() {
        sonarr.settings().redownloadInteractive(false);
        findsOnly(ADVICE, "Interactive Search", "ensure_search");
        sonarr.settings().redownload(false);
        findsOnly(ADVICE, "Redownload Failed is off");
        policy = Policy.builder()
                .enable(Job.REMOVE_STALLED, job -> job.ensureSearch(true))
                .build();
        assertThat(faults()).isEmpty();
    }

    @Test
    void anIndexerThatGrabsBlocklistedHashes() {
        sonarr.settings().rejectBlocklistedHashes(false);
        findsOnly(ADVICE, "Reject Blocklisted Torrent Hashes");
    }

    @Test
    void theRealQbittorrentsSettings() {
        try (var real = RealQbit.start()) {
            clients = List.of(client(real.url(), "", Qbit.PASSWORD));
            arrs = List.of();
            Predicate<Finding> offline = finding -> finding.text().contains("disconnected");
            assertThat(faults()).allMatch(offline);
            real.driver()
                    .change(
                            "app/setPreferences",
                            "json",
                            "{\"max_ratio_act\":3,\"max_ratio_enabled\":true,\"max_ratio\":1,"
                                    + "\"temp_path_enabled\":true,\"incomplete_files_ext\":true}");
            assertThat(faults())
                    .filteredOn(offline.negate())
                    .allMatch(finding -> finding.level() == ADVICE)
                    .extracting(Finding::line)
                    .satisfiesExactly(
                            line -> assertThat(line).contains("share limit action removes", "global limit"),
                            line -> assertThat(line).contains("recyclebin.enabled"),
                            line -> assertThat(line).contains(".!qB"));
        }
    }

    @Test
    void aShareLimitOfZeroUnderAnActionThatRemoves() {
        try (var real = RealQbit.start()) {
            clients = List.of(client(real.url(), "", Qbit.PASSWORD));
            arrs = List.of();
            real.add(Release.of("Unlimited"));
            String hash = real.add(Release.of("Doomed")).hash();
            real.driver()
                    .change(
                            "torrents/setShareLimits",
                            "hashes",
                            hash,
                            "ratioLimit",
                            "-1",
                            "seedingTimeLimit",
                            "0",
                            "inactiveSeedingTimeLimit",
                            "-1",
                            "shareLimitAction",
                            "Default");
            assertThat(faults()).noneMatch(finding -> finding.text().contains("Doomed"));
            real.driver().change("app/setPreferences", "json", "{\"max_ratio_act\":1}");
            assertThat(faults()).anyMatch(finding -> finding.text().endsWith("as soon as they finish: Doomed"));
            real.driver().change("app/setPreferences", "json", "{\"max_ratio_enabled\":true,\"max_ratio\":0}");
            assertThat(faults()).anyMatch(finding -> finding.text().contains("a global limit is 0"));
        }
    }

    @Test
    void aCategorysShareLimitActionHoldsForItsSubcategoriesToo() {
        try (var newer = SandboxQbit.start(QbitVersion.V5_2)) {
            clients = List.of(client(newer.url(), "", Qbit.PASSWORD));
            arrs = List.of();
            for (String category : List.of("tv/new", "tv/spared", "films")) {
                String hash = newer.add(List.of(Release.of("In " + category.replace('/', ' '))), category)
                        .get(0)
                        .hash();
                newer.torrent(hash).shareLimits(-1, 0);
            }
            assertThat(faults()).isEmpty();
            newer.categoryAction("tv", "RemoveWithContent").categoryAction("tv/spared", "Stop");
            assertThat(faults())
                    .extracting(Finding::text)
                    .satisfiesExactly(
                            text -> assertThat(text).contains("categories").endsWith(": tv"),
                            text -> assertThat(text).endsWith("as soon as they finish: In tv new"));
            newer.categoryAction("tv", "Stop");
            assertThat(faults()).isEmpty();
        }
    }

    @Test
    void taggedTorrentsThatTheLedgerDoesNotKnow() throws ServiceException {
        qbit.add(Release.of("Known").tags("cleanup-ready"));
        var client = clients.get(0);
        var id = client.listing().torrents().get(0).id();
        ledger = Ledger.builder()
                .putHandoffs(
                        1L,
                        Handoff.builder()
                                .id(1)
                                .download(new DownloadId(arrs.get(0).service(), id.hash()))
                                .torrent(new TorrentRef(client.service(), id))
                                .title("Known")
                                .job(Job.REMOVE_STALLED)
                                .cause("stalled")
                                .privacy(Privacy.PUBLIC)
                                .origin(HandoffOrigin.builder()
                                        .usenet(false)
                                        .downloadClient("qBittorrent")
                                        .historyMark(0)
                                        .url(sonarr.url())
                                        .build())
                                .phase(new Phase.Tagging(false))
                                .reason(Reason.TAGGING)
                                .since(Instant.EPOCH)
                                .build())
                .build();
        assertThat(faults()).isEmpty();
        qbit.add(Release.of("Stranger").tags("cleanup-ready"));
        findsOnly(ADVICE, "not in the ledger", "follow-up: Stranger ->");
    }

    @Test
    void namesTheOverridesThatMatchNothing() {
        sonarr.grab(Release.of("Show.S01E01")
                .privately()
                .tracker("https://tracker.alpha.example/" + "0a".repeat(16) + "/announce")
                .size(1000));
        qbit.add(Release.of("Seed").complete().tags("old"));
        UnaryOperator<JobPolicy.Builder> patient = job -> job.maxStrikes(9);
        policy = Policy.builder()
                .from(policy)
                .override(when -> when.addTrackers("alpha.example").addPrivacies(Privacy.PRIVATE), patient)
                .override(
                        when -> when.addInstances("sonarr")
                                .addClients("qbittorrent")
                                .sizeBelow(2000),
                        patient)
                .override(when -> when.addTags("OLD").progressAbove(99).addJobs(Job.REMOVE_STALLED), patient)
                .override(when -> when.addJobs(Job.SEARCH_MISSING).addInstances("radarr"), patient)
                .override(when -> when.addTrackers("alpha.example").addPrivacies(Privacy.PUBLIC), patient)
                .override(when -> when.addTrackers("alfa.example"), patient)
                .build();
        assertThat(faults())
                .allMatch(finding -> finding.level() == ADVICE)
                .extracting(Finding::text)
                .containsExactly(
                        "the override for {tracker: alpha.example, privacy: public} matches no download just now",
                        "the override for {tracker: alfa.example} matches no download just now");
        clients = List.of(client(qbit.url(), "", "wrong"));
        findsOnly(PROBLEM, "password was refused");
    }

    @Test
    void removeAfterSeedingAndRemoveDoneSeedingAreTwoCleanersOnlyOnOneTag() {
        policy = Policy.builder()
                .enable(Job.REMOVE_STALLED, job -> job.removeAfterSeeding(Duration.ofDays(14)))
                .enable(Job.REMOVE_DONE_SEEDING)
                .build();
        findsOnly(PROBLEM, "tag Obsolete", "two cleaners");
        policy = Policy.builder()
                .from(policy)
                .override(when -> when.addPrivacies(Privacy.PRIVATE), job -> job.targetTags(List.of("other")))
                .build();
        qbit.add(Release.of("Seed").privately().tags("old"));
        assertThat(faults()).isEmpty();
        policy = Policy.builder()
                .from(policy)
                .override(when -> when.addTags("old"), job -> job.targetTags(List.of("Obsolete")))
                .build();
        findsOnly(PROBLEM, "tag Obsolete", "two cleaners");
    }

    @Test
    void aTransmissionOrDelugeGetsTheLineToAdd() {
        var transmission =
                sonarr.followTransmission("One").removeCompleted(false).removeFailed(false);
        findsOnly(
                PROBLEM,
                "download_clients.transmission add \"- {name: 'One', base_url: 'http://transmission.example:9091'}");
        transmission.enabled(false);
        sonarr.followDeluge("Two").removeCompleted(false).removeFailed(false);
        findsOnly(PROBLEM, "download_clients.deluge add \"- {name: 'Two'");
    }

    @Test
    void aClientThatCannotBeReadIsAProblemUntilItIsIgnored() {
        sonarr.followRtorrent("Seedbox").removeCompleted(false).removeFailed(false);
        findsOnly(PROBLEM, "'Seedbox'", "held", "ignored_download_clients", "tracker handlings to remove");
        policy = Policy.builder()
                .from(policy)
                .addIgnoredDownloadClients("seedbox")
                .build();
        assertThat(faults()).isEmpty();
    }

    @Test
    void aDebridClientNeedsNoEntryOnceItIsNamed() {
        try (var debrid = SandboxQbit.start()) {
            sonarr.follow("RDT", debrid).removeCompleted(true);
            assertThat(faults()).anyMatch(finding -> finding.remedy().contains("general.debrid_clients"));
            policy = Policy.builder().from(policy).addDebridClients("rdt").build();
            assertThat(faults()).isEmpty();
        }
    }

    @Test
    void aSecondQbittorrentGetsTheLineToAdd() throws ServiceException {
        try (var second = SandboxQbit.start()) {
            sonarr.follow("Second", second).removeCompleted(false).removeFailed(false);
            String line = "- {name: 'Second', base_url: '" + second.url() + "'}";
            var arr = arrs.get(0);
            assertThat(UnmatchedClients.find(
                            policy, List.of(clients.get(0).service()), arr.service(), arr.downloadClients()))
                    .singleElement()
                    .satisfies(finding -> assertThat(finding.remedy()).contains(line));
            findsOnly(ADVICE, line);
            sonarr.grab(Release.of("Show.S01E01").client("Second"));
            findsOnly(PROBLEM, line);
        }
    }

    @Test
    void aClientUnderAnotherNameAndAddressIsKnownByItsTorrents() {
        sonarr.client().name("qbit").address("http://container:8080");
        findsOnly(ADVICE, "seems to match");
        sonarr.grab("Show.S01E01");
        assertThat(faults()).isEmpty();
    }

    @Test
    void twoClientsWithOneNameAreToldApartByUrl() {
        try (var second = SandboxQbit.start()) {
            clients = List.of(
                    client(qbit.url(), "qBittorrent", Qbit.PASSWORD),
                    client(second.url(), "qBittorrent", Qbit.PASSWORD));
            assertThat(check())
                    .extracting(Finding::subject)
                    .anyMatch(subject -> subject.contains(qbit.url()))
                    .anyMatch(subject -> subject.contains(second.url()));
        }
    }

    @Test
    void noClientAtAll() {
        clients = List.of();
        findsOnly(PROBLEM, "download_clients.qbittorrent");
    }

    @Test
    void theConfigurationsOwnFindings() {
        policy = Policy.builder().build();
        config.testRun(true).addNotices("web.db_path: has no effect\n  take it out");
        assertThat(faults())
                .extracting(finding -> finding.level().key() + " " + finding.text())
                .containsExactly(
                        "problem no job is on",
                        "advice test_run is on, so nothing is tagged, removed or followed up",
                        "advice web.db_path: has no effect take it out");
    }
}
