package io.github.handovarr.runner.config;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the tables and examples of the documentation. */
final class Docs {
    private Docs() {}

    /** Returns the heading under which the reference lists a section's keys. */
    static String heading(Section section) {
        return switch (section) {
            case ARR -> "An entry of an *arr";
            case QBITTORRENT -> "An entry of qBittorrent";
            case TRANSMISSION -> "An entry of Transmission";
            case DELUGE -> "An entry of Deluge";
            case WHEN -> "`overrides`";
            case NOTIFICATION -> "`notifications`";
            default -> "`" + section.name().toLowerCase(Locale.ROOT) + "`";
        };
    }

    static String page(String name) {
        try {
            return Files.readString(Path.of("../../docs", name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the rows of the first table under a heading, each by its column names. */
    static List<Map<String, String>> table(String page, String heading) {
        List<List<String>> lines = page.lines()
                .dropWhile(line -> !line.endsWith("# " + heading))
                .dropWhile(line -> !line.startsWith("|"))
                .takeWhile(line -> line.startsWith("|"))
                .map(line -> Stream.of(line.split("\\|", -1)).map(String::strip).toList())
                .toList();
        List<Map<String, String>> rows = new ArrayList<>();
        for (List<String> cells : lines.subList(2, lines.size())) {
            Map<String, String> row = new HashMap<>();
            IntStream.range(0, cells.size())
                    .forEach(i -> row.put(bare(lines.get(0).get(i)), cells.get(i)));
            rows.add(row);
        }
        return rows;
    }

    static String bare(String cell) {
        return cell.replace("`", "");
    }

    static List<String> examples(String page) {
        return Pattern.compile("(?s)```yaml\n(.*?)```")
                .matcher(page)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
