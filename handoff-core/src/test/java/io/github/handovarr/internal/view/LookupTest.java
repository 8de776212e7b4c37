package io.github.handovarr.internal.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LookupTest {
    /** "Aa" and "BB" have one hash code, and that of "polygenelubricants" is the lowest there is. */
    @ParameterizedTest
    @CsvSource({
        "Aa, Aa.1 Aa.2",
        "BB, BB.1",
        "polygenelubricants, polygenelubricants.1 polygenelubricants.2",
        "z, z.1",
        "C#, ''",
        "Other, ''"
    })
    void itFindsJustTheItemsWithThatKeyInTheirOrder(String key, String expected) {
        var items = List.of("Aa.1", "polygenelubricants.1", "BB.1", "z.1", "Aa.2", "polygenelubricants.2");
        var lookup = new Lookup<>(items, item -> item.substring(0, item.indexOf('.')));

        assertThat(String.join(" ", lookup.get(key))).isEqualTo(expected);
    }
}
