package io.github.handovarr.internal.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.TorrentFile;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileKindsTest {
    private static final long MIB = 1024 * 1024;

    private static FileKinds.Kind kind(String title, String path, long mebibytes, TorrentFile beside) {
        TorrentFile file = file(path, mebibytes);
        return new FileKinds(List.of(file, beside), List.of(title)).of(file);
    }

    private static TorrentFile file(String path, long mebibytes) {
        return new TorrentFile(0, path, mebibytes * MIB, true, false);
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource({
        "a.mkv, MEDIA",
        "Show/A.MP4, MEDIA",
        ".mkv, MEDIA",
        "a.flac, MEDIA",
        "a.epub, MEDIA",
        "BDMV/STREAM/0.m2ts, MEDIA",
        "a.srt, COMPANION",
        "a.ass, COMPANION",
        "a.vtt, COMPANION",
        "a.cue, COMPANION",
        "a.rar, ARCHIVE",
        "a.r00, ARCHIVE",
        "a.7z.001, ARCHIVE",
        "a.zip, ARCHIVE",
        "a.mkv.lnk, UNWANTED",
        "a.exe, UNWANTED",
        "a.nfo, UNWANTED",
        "a.zipx, UNWANTED",
        "mkv, UNWANTED",
        "a.mkv/readme, UNWANTED"
    })
    void theLastExtensionDecides(String path, FileKinds.Kind kind) {
        assertThat(kind("Show", path, 100, file("main.mkv", 900))).isEqualTo(kind);
    }

    @ParameterizedTest(name = "{1} of {2} MiB in {0}: {3}")
    @CsvSource({
        "Show,               Show/sample.mkv,                    500, UNWANTED",
        "Show,               Show/sample.mkv,                    501, MEDIA",
        "Show,               Show/Sample/show.mkv,               50,  UNWANTED",
        "Show,               Show/Trailers/one.mkv,              50,  UNWANTED",
        "Show,               Show/show-sample.mkv,               300, UNWANTED",
        "Show,               Show/show-sample.mkv,               301, MEDIA",
        "Show,               Show/_trailer.show.mkv,             50,  UNWANTED",
        "Show,               Show/Show.The.Sample.720p.mkv,      50,  MEDIA",
        "Show,               Show/Show.Sampler.mkv,              50,  MEDIA",
        "Show,               Show/sample.mp3,                    5,   MEDIA",
        "Trailer.Park.Boys,  Trailer.Park.Boys.S01E01.mkv,       50,  MEDIA",
        "Trailer.Park.Boys,  Trailer.Park.Boys.trailer.mkv,      50,  UNWANTED",
        "Trailer.Park.Boys,  Trailer.Park.Boys.sample.mkv,       50,  UNWANTED",
        "The.Long.Trailer,   The.Long.Trailer.mkv,               50,  MEDIA",
        "Sample.2019,        Sample/Sample.mkv,                  50,  MEDIA",
        "Samples.S01,        Samples/e1.mkv,                     50,  MEDIA"
    })
    void aWordOfTheTitleMakesNoSampleOrTrailer(String title, String path, long mebibytes, FileKinds.Kind kind) {
        assertThat(kind(title, path, mebibytes, file("main.mkv", 900))).isEqualTo(kind);
    }

    @Test
    void onlyAnotherVideoMakesOneLookSmall() {
        assertThat(kind("Show", "Show.Free.Sample.mkv", 50, file("extras.rar", 900)))
                .isEqualTo(FileKinds.Kind.MEDIA);
    }
}
