package io.github.handovarr.runner.config;

import static io.github.handovarr.model.Privacy.PRIVATE;
import static io.github.handovarr.model.Privacy.PUBLIC;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.ResolvedAction;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads each recipe, and sees that it does what the page says. */
class RecipesTest extends Loading {
    private static final List<String> RECIPES = Docs.examples(Docs.page("recipes.md"));

    private Config config;

    private void follow(String heading) {
        String page = Docs.page("recipes.md");
        config = file(
                Docs.examples(page.substring(page.indexOf("## " + heading))).get(0));
    }

    private JobPolicy stalled(String... overrides) {
        return config.policy().forDownload(job(config, Job.REMOVE_STALLED), List.of(overrides));
    }

    private ResolvedAction action(Privacy privacy, String... overrides) {
        return config.policy().resolve(stalled(overrides), privacy);
    }

    @Test
    void eachLoadsWithNoNoticeAndOnlyPretends() {
        assertThat(RECIPES).hasSize(5).map(this::file).allSatisfy(loaded -> {
            assertThat(loaded.notices()).isEmpty();
            assertThat(loaded.testRun()).isTrue();
            assertThat(StarterConfig.unfilled(loaded)).isNotEmpty();
        });
    }

    @Test
    void publicTrackersOnly() {
        follow("Public trackers only");
        assertThat(action(PUBLIC).kind()).isEqualTo(ResolvedAction.Kind.REMOVE);
        assertThat(action(PRIVATE).tags()).containsExactly("Obsolete");
    }

    @Test
    void withQbitManage() {
        follow("Private trackers, with qbit_manage");
        assertThat(action(PUBLIC).tags()).containsExactly("cleanup-ready", "cleanup-ready-public");
        assertThat(action(PRIVATE).tags()).containsExactly("cleanup-ready", "cleanup-ready-private");
        assertThat(stalled().followsUpEarly()).isTrue();
        assertThat(action(PUBLIC, "protocol: usenet or debrid").kind()).isEqualTo(ResolvedAction.Kind.REMOVE);
    }

    @Test
    void withNoCleaner() {
        follow("Private trackers, with no cleaner");
        assertThat(action(PUBLIC).kind()).isEqualTo(ResolvedAction.Kind.REMOVE);
        assertThat(action(PRIVATE).tags()).containsExactly("Obsolete");
        assertThat(stalled().removeAfterSeeding()).contains(Duration.ofDays(14));
        assertThat(stalled("tracker: alpha.example").removeAfterSeeding()).contains(Duration.ofDays(30));
        assertThat(stalled("tracker: beta.example").removeAfterSeeding()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Private trackers, with qbit_manage", "Private trackers, with no cleaner"})
    void aPrivateFakeIsFoundAndFollowedUpWhileItSeeds(String heading) {
        follow(heading);
        JobPolicy fakes = config.policy().forDownload(job(config, Job.REMOVE_BAD_FILES), List.of("privacy: private"));
        assertThat(fakes.followupTrigger()).isEqualTo(FollowupTrigger.ON_TAGGED);
    }

    @Test
    void usenetAndDebrid() {
        follow("Usenet and debrid");
        assertThat(config.policy().isDebrid("RDT-Client")).isTrue();
        assertThat(stalled().actionMode()).isEqualTo(ActionMode.REMOVE);
    }

    @Test
    void severalInstances() {
        follow("Several instances");
        assertThat(config.arrs()).hasSize(3);
        assertThat(stalled().maxStrikes()).isEqualTo(3);
        assertThat(stalled("job: remove_stalled, instance: 4K").patience()).contains(Duration.ofDays(3));
    }
}
