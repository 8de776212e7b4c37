package io.github.handovarr.transmission;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.KebabCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.github.handovarr.http.ReadOnly;
import io.github.handovarr.http.Required;
import io.github.handovarr.http.Streamed;
import io.github.handovarr.model.TorrentFile;
import java.util.List;
import java.util.stream.IntStream;
import retrofit2.Call;
import retrofit2.http.Body;
import retrofit2.http.POST;

/** Transmission's RPC, in the dialect that versions 3 and 4 both answer. */
interface TransmissionApi {
    @ReadOnly
    @POST("rpc")
    Call<Reply<Settings>> settings(@Body Rpc sessionGet);

    @ReadOnly
    @POST("rpc")
    Call<Reply<Statistics>> statistics(@Body Rpc sessionStats);

    /** Its reply has the shape {@link Listed}. */
    @ReadOnly
    @POST("rpc")
    Call<Streamed<TorrentEntry>> torrents(@Body Rpc torrentGet);

    @ReadOnly
    @POST("rpc")
    Call<Reply<FileLists>> files(@Body Rpc torrentGet);

    @POST("rpc")
    Call<Outcome> write(@Body Rpc write);

    record Outcome(@Required String result) {}

    record Reply<T>(@Required String result, @Required T arguments) {}

    record Listed(@Required String result, @Required Torrents arguments) {}

    record Torrents(@Required Streamed.Entries torrents) {}

    /** The limit on idle seeding is in minutes. */
    @JsonNaming(KebabCaseStrategy.class)
    record Settings(
            @Required String version,
            @Required int rpcVersion,
            @Required Units units,
            boolean dhtEnabled,
            boolean altSpeedEnabled,
            long altSpeedDown,
            boolean speedLimitDownEnabled,
            long speedLimitDown,
            @JsonProperty("seedRatioLimited") boolean seedRatioLimited,
            @JsonProperty("seedRatioLimit") double seedRatioLimit,
            boolean idleSeedingLimitEnabled,
            long idleSeedingLimit) {
        long downloadLimit() {
            return altSpeedEnabled
                    ? units.limit(altSpeedDown)
                    : speedLimitDownEnabled ? units.limit(speedLimitDown) : 0;
        }

        boolean haltsDownloads() {
            return altSpeedEnabled ? altSpeedDown == 0 : speedLimitDownEnabled && speedLimitDown == 0;
        }
    }

    @JsonNaming(KebabCaseStrategy.class)
    record Units(@Required long speedBytes) {
        /** Returns a limit in bytes a second. Zero stops Transmission's transfers, but would read as no limit. */
        long limit(long value) {
            return Math.max(1, value * speedBytes);
        }
    }

    record Statistics(
            @Required int torrentCount,
            long downloadSpeed,
            long uploadSpeed,
            @Required @JsonProperty("current-stats") SinceStart sinceStart) {}

    record SinceStart(@Required long secondsActive) {}

    record FileLists(@Required List<FileList> torrents) {}

    /** The two lists share their positions. */
    record FileList(
            @Required List<FileEntry> files, @Required List<FileChoice> fileStats) {
        static final List<String> FIELDS = List.of("files", "fileStats");

        public FileList {
            if (files.size() != fileStats.size()) {
                throw new IllegalArgumentException("The lists differ in length");
            }
        }

        List<TorrentFile> torrentFiles() {
            return IntStream.range(0, files.size())
                    .mapToObj(index ->
                            files.get(index).file(index, fileStats.get(index).wanted()))
                    .toList();
        }
    }

    record FileEntry(
            @Required String name,
            @Required long length,
            @Required long bytesCompleted) {
        TorrentFile file(int index, boolean wanted) {
            return new TorrentFile(index, name, length, wanted, bytesCompleted >= length);
        }
    }

    record FileChoice(@Required boolean wanted) {}
}
