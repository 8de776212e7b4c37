package io.github.handovarr.internal.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.TorrentFile;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileKindsTest {
    private static final long MIB = 1024 * 1024;

    private static FileKind kind(String title, String path, long mebibytes, TorrentFile beside) {
        TorrentFile file = file(path, mebibytes);
        return new FileKinds(List.of(file, beside), List.of(title), ServiceType.RADARR).of(file);
    }

    private static TorrentFile file(String path, long mebibytes) {
        return new TorrentFile(0, path, mebibytes * MIB, true, false);
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource({
        "a.mkv, MEDIA",
        "Show/A.MP4, MEDIA",
        ".mkv, MEDIA",
        "a.flac, UNKNOWN",
        "a.epub, UNKNOWN",
        "BDMV/STREAM/0.m2ts, MEDIA",
        "a.srt, COMPANION",
        "a.ass, COMPANION",
        "a.vtt, COMPANION",
        "a.cue, COMPANION",
        "a.rar, ARCHIVE",
        "a.r00, UNUSABLE",
        "a.part2.rar, UNUSABLE",
        "a.part01.rar, ARCHIVE",
        "Film.H.264, UNKNOWN",
        "Film.x265, UNKNOWN",
        "a.iso, MEDIA",
        "BDMV/JAR/0.jar, COMPANION",
        "a.jar, DANGEROUS",
        "a.7z.001, ARCHIVE",
        "a.zip, ARCHIVE",
        "a.mkv.lnk, DANGEROUS",
        "a.exe, DANGEROUS",
        "a.nfo, COMPANION",
        "a.zipx, DANGEROUS",
        "mkv, UNKNOWN",
        "a.mkv/readme, UNKNOWN"
    })
    void theLastExtensionDecides(String path, FileKind kind) {
        assertThat(kind("Show", path, 100, file("main.mkv", 900))).isEqualTo(kind);
    }

    @ParameterizedTest(name = "{1} of {2} MiB in {0}: {3}")
    @CsvSource({
        "Show,               Show/sample.mkv,                    500, SAMPLE",
        "Show,               Show/sample.mkv,                    501, MEDIA",
        "Show,               Show/Sample/show.mkv,               50,  SAMPLE",
        "Show,               Show/Trailers/one.mkv,              50,  SAMPLE",
        "Show,               Show/show-sample.mkv,               300, SAMPLE",
        "Show,               Show/show-sample.mkv,               301, MEDIA",
        "Show,               Show/_trailer.show.mkv,             50,  SAMPLE",
        "Show,               Show/Show.The.Sample.720p.mkv,      50,  MEDIA",
        "Show,               Show/Show.Sampler.mkv,              50,  MEDIA",
        "Show,               Show/sample.mp3,                    5,   UNKNOWN",
        "Trailer.Park.Boys,  Trailer.Park.Boys.S01E01.mkv,       50,  MEDIA",
        "Trailer.Park.Boys,  Trailer.Park.Boys.trailer.mkv,      50,  SAMPLE",
        "Trailer.Park.Boys,  Trailer.Park.Boys.sample.mkv,       50,  SAMPLE",
        "The.Long.Trailer,   The.Long.Trailer.mkv,               50,  MEDIA",
        "Sample.2019,        Sample/Sample.mkv,                  50,  MEDIA",
        "Samples.S01,        Samples/e1.mkv,                     50,  MEDIA"
    })
    void aWordOfTheTitleMakesNoSampleOrTrailer(String title, String path, long mebibytes, FileKind kind) {
        assertThat(kind(title, path, mebibytes, file("main.mkv", 900))).isEqualTo(kind);
    }

    @Test
    void onlyAnotherVideoMakesOneLookSmall() {
        assertThat(kind("Show", "Show.Free.Sample.mkv", 50, file("extras.rar", 900)))
                .isEqualTo(FileKind.MEDIA);
    }

    @ParameterizedTest
    @CsvSource({"info.dat, 900, false", "list.m3u, 900, false", "film.strm, 1, true"})
    void aTinyFileDoesNotShieldAProgramThatPosesAsTheRelease(String name, long program, boolean release) {
        var kinds = new FileKinds(List.of(file(name, 0), file("a.mkv.lnk", program)), List.of("a"), ServiceType.SONARR);

        assertThat(kinds.mayHoldARelease(true)).isEqualTo(release);
    }
}
