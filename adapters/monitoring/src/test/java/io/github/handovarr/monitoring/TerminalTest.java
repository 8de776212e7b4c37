package io.github.handovarr.monitoring;

import static io.github.handovarr.monitoring.Samples.HOSTILE;
import static io.github.handovarr.monitoring.Samples.printed;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TerminalTest {
    private static final String WIDE_TITLE =
            "東京物語の長い長い題名がここに続きます🎬 Cafe" + (char) 0x301 + ".1953.1080p.BluRay.Remux.AVC.FLAC";

    private static Table table() {
        Table table = new Table("TITLE", "UNUSED", "JOB");
        table.row()
                .cell(WIDE_TITLE)
                .cell("")
                .cell(Style.BAD, "remove_stalled")
                .note(Style.QUIET, "a note of several words that is rather long");
        table.row().cell("Short").cell("").cell("remove_slow");
        return table;
    }

    private static String detected(Map<String, String> env, boolean terminal, String stty) {
        return printed(out -> Terminal.detect(out, env, terminal, () -> stty), t -> t.print(table()));
    }

    private static int widest(String text) {
        return text.replaceAll("\033\\[\\d+m", "")
                .lines()
                .mapToInt(DisplayText::width)
                .max()
                .orElseThrow();
    }

    @Test
    void cleansControlAndBidiCharactersButKeepsJoiners() {
        assertThat(DisplayText.clean(HOSTILE)).isEqualTo("<img src=x onerror=alert(1)>{{style}}[2J end");
        for (int hidden :
                new int[] {0, 7, 0x7F, 0x61C, 0x200B, 0x200E, 0x200F, 0x202A, 0x2066, 0x2069, 0xFEFF, 0xD800}) {
            assertThat(DisplayText.clean("a" + (char) hidden + "b")).isEqualTo("ab");
        }
        assertThat(DisplayText.clean("a" + (char) 0x2028 + "b" + (char) 0x85 + "c\td"))
                .isEqualTo("a b c d");
        String joined = "👩" + (char) 0x200D + "🚀 Amélie";
        assertThat(DisplayText.clean(joined)).isEqualTo(joined);
    }

    @ParameterizedTest
    @CsvSource({"abc,3", "東京,4", "한글,4", "🎬,2", "ｱ,1", "Ａ,2", "é,1", "Жук,3"})
    void measuresCells(String text, int cells) {
        assertThat(DisplayText.width(text)).isEqualTo(cells);
    }

    @Test
    void shortensWithoutSplittingACharacter() {
        assertThat(DisplayText.shorten("ab🎬cd", 4)).isEqualTo("ab…");
        assertThat(DisplayText.shorten("abcd", 4)).isEqualTo("abcd");
    }

    @Test
    void alignsWideCharactersAndLeavesEmptyColumnsOut() {
        Table table = new Table("TITLE", "UNUSED", "JOB");
        table.row().cell("東京物語").cell("").cell("a");
        table.row().cell("Tokyo").cell("").cell("b").note(Style.PLAIN, "why").note(Style.PLAIN, "");
        assertThat(printed(Samples::pipe, t -> t.print(table)).lines())
                .containsExactly("  TITLE     JOB", "  東京物語  a", "  Tokyo     b", "    why");
    }

    @Test
    void fitsEveryWidthAndLosesNoText() {
        for (int width = 20; width <= 120; width++) {
            String text = detected(Map.of("COLUMNS", "" + width), false, "");
            assertThat(widest(text)).as(text).isLessThanOrEqualTo(width);
            assertThat(text.replaceAll("job:|\\s", "").replace("remove_stalled", ""))
                    .contains(WIDE_TITLE.replace(" ", ""));
        }
    }

    @Test
    void aPipeGetsWholeLinesWithoutColour() {
        assertThat(detected(Map.of(), false, "40"))
                .contains(WIDE_TITLE + "  remove_stalled")
                .doesNotContain("\033");
    }

    @Test
    void aTerminalGetsColourAndItsOwnWidth() {
        assertThat(detected(Map.of(), true, "50\n")).contains("\033[31mremove_stalled\033[0m");
        assertThat(widest(detected(Map.of(), true, "50\n"))).isBetween(40, 50);
        assertThat(widest(detected(Map.of("COLUMNS", "wide"), true, "0"))).isBetween(70, 80);
        assertThat(detected(Map.of("NO_COLOR", "1"), true, "50")).doesNotContain("\033");
        assertThat(detected(Map.of("TERM", "dumb"), true, "50")).doesNotContain("\033");
    }
}
