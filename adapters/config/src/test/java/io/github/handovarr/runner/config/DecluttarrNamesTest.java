package io.github.handovarr.runner.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.policy.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Names and places that Decluttarr's documentation has shown, beside those that its code reads. */
class DecluttarrNamesTest extends Loading {
    @Test
    void aSecondNameWorksInAFile() {
        Config config = file("""
                general: {ignore_download_clients: [Slow box]}
                jobs: {remove_failed_imports: {message_pattern: ['No good*']}}
                instances: {radarr: [{url: 'http://films:7878', api_key: k}]}
                """);
        assertThat(config.policy().ignoredDownloadClients()).containsExactly("Slow box");
        assertThat(job(config, Job.REMOVE_FAILED_IMPORTS).messagePatterns()).containsExactly("No good*");
        assertThat(config.arrs()).map(ArrConfig::baseUrl).containsExactly("http://films:7878");
    }

    @ParameterizedTest
    @CsvSource({"IGNORE_DOWNLOAD_CLIENTS", "ignore_download_clients"})
    void aSecondNameWorksAsAVariable(String name) {
        Config config = variables(name, "- Slow box\n");
        assertThat(config.policy().ignoredDownloadClients()).containsExactly("Slow box");
        assertThat(config.notices()).isEmpty();
    }

    @Test
    void bothNamesAtOnceAreAnError() {
        assertThat(error(() -> variables("IGNORE_DOWNLOAD_CLIENTS", "a", "IGNORED_DOWNLOAD_CLIENTS", "b")))
                .contains("IGNORE_DOWNLOAD_CLIENTS", "first given in variable IGNORED_DOWNLOAD_CLIENTS");
    }

    @ParameterizedTest
    @CsvSource({
        "search_better_content, search_unmet_cutoff",
        "search_unmet_cutoff_content, search_unmet_cutoff",
        "search_missing_content, search_missing"
    })
    void anOldNameOfASearchJobGetsANotice(String old, String now) {
        Config config = with("jobs:\n  " + old + ":\n    max_concurrent_searches: 5");
        assertThat(config.policy().jobs()).isEmpty();
        assertThat(config.notices())
                .singleElement()
                .asString()
                .contains("line 2: jobs." + old)
                .endsWith("Use " + now);
    }

    @ParameterizedTest
    @CsvSource({"remove_missing_files, keep_archives", "remove_stalled, detect_via_missing_size"})
    void anotherJobsSwitchGetsANotice(String job, String key) {
        assertThat(with("jobs: {%s: {%s: true}}".formatted(job, key)).notices())
                .singleElement()
                .asString()
                .contains(key + ": has no effect");
    }
}
