package io.github.handovarr.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocsQuoteTheSourceTest {
    private static final Path MODULE = Path.of(System.getProperty("basedir"));

    @ParameterizedTest
    @CsvSource({
        "README.md, OneCycle, cycle",
        "docs/library.md, OneCycle, connect",
        "docs/library.md, OneCycle, cycle",
        "docs/library.md, Loop, loop",
        "docs/library.md, Extended, rule",
        "docs/library.md, Extended, listener",
        "docs/library.md, Extended, run",
        "docs/library.md, Extended, keep",
        "docs/library.md, ReconcilerAlone, reconcile"
    })
    void thePageQuotesTheSnippetExactly(String page, String example, String snippet) throws IOException {
        var source =
                Files.readString(MODULE.resolve("src/main/java/io/github/handovarr/embedding/" + example + ".java"));
        var marked = Pattern.compile("// snippet: " + snippet + "\n(.*?)\n *// end snippet", Pattern.DOTALL)
                .matcher(source);
        assertThat(marked.find()).as("the marks of %s", snippet).isTrue();

        assertThat(Files.readString(MODULE.resolve("../..").resolve(page)))
                .contains("```java\n" + marked.group(1).stripIndent() + "\n```");
    }
}
