package io.github.handovarr.check.qbitmanage;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MinutesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            14d             | 20160
            14 Days         | 20160
            2w              | 20160
            1w 2d, 3h       | 13140
            1.5h            | 90
            1m              | 1
            1mo             | 43200
            1y              | 525600
            2h32m           | 152
            59s             | 0
            20160           | 336
            36:00:00        | 2160
            14:00           | 14
            1:02:00:00      | 1560
            2 days, 4:13:02 | 3133
            -1m             | -1
            -1              | 0
            """)
    void readsWhatQbitManageReads(String text, long minutes) {
        assertThat(Minutes.parse(text)).hasValue(minutes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "d", "two weeks", "14 dais", "3h 1d", "1d 1d", "1:2", "1:00:00:00:00"})
    void refusesTheRest(String text) {
        assertThat(Minutes.parse(text)).isEmpty();
    }
}
