package io.github.handovarr.deluge;

import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.github.handovarr.http.ReadOnly;
import io.github.handovarr.http.Required;
import io.github.handovarr.http.Streamed;
import io.github.handovarr.model.TorrentFile;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import retrofit2.Call;
import retrofit2.http.Body;
import retrofit2.http.Headers;
import retrofit2.http.POST;

/** The JSON-RPC of Deluge's web server, which relays to its daemon. */
interface DelugeApi {
    /** Before 2.2, Deluge refuses a type with a charset. */
    String JSON = "Content-Type: application/json";

    @ReadOnly
    @Headers(JSON)
    @POST("json")
    Call<Reply<Boolean>> ask(@Body Rpc yesOrNo);

    @ReadOnly
    @Headers(JSON)
    @POST("json")
    Call<Reply<String>> version(@Body Rpc getVersion);

    /** Each host is a list that begins with its id. */
    @ReadOnly
    @Headers(JSON)
    @POST("json")
    Call<Reply<List<List<Object>>>> hosts(@Body Rpc getHosts);

    @ReadOnly
    @Headers(JSON)
    @POST("json")
    Call<Reply<Overview>> overview(@Body Rpc updateUi);

    /** Its reply has the shape {@link Listed}. */
    @ReadOnly
    @Headers(JSON)
    @POST("json")
    Call<Streamed<TorrentEntry>> torrents(@Body Rpc getTorrentsStatus);

    @ReadOnly
    @Headers(JSON)
    @POST("json")
    Call<Reply<Details>> details(@Body Rpc getTorrentStatus);

    @Headers(JSON)
    @POST("json")
    Call<Reply<Object>> write(@Body Rpc write);

    record Reply<T>(Optional<T> result, Optional<Failure> error) {}

    record Failure(int code, String message) {}

    record Listed(Optional<Streamed.Values> result, Optional<Failure> error) {
        Reply<Streamed.Values> reply() {
            return new Reply<>(result, error);
        }
    }

    record Overview(@Required boolean connected, @Required Line stats) {}

    /** The limit is in KiB a second. */
    @JsonNaming(SnakeCaseStrategy.class)
    record Line(double maxDownload, long dhtNodes) {}

    /** For an unknown torrent, all of it is empty. The lists share their positions. */
    @JsonNaming(SnakeCaseStrategy.class)
    record Details(
            String hash,
            long totalWanted,
            List<FileEntry> files,
            List<Double> fileProgress,
            List<Integer> filePriorities) {
        static final List<String> KEYS = List.of("hash", "total_wanted", "files", "file_progress", "file_priorities");

        public Details {
            if (filePriorities.size() < files.size()) {
                throw new IllegalArgumentException("A file has no priority");
            }
        }

        /** There is no progress to be had while a torrent is being checked. */
        List<TorrentFile> torrentFiles() {
            return IntStream.range(0, files.size())
                    .mapToObj(index -> new TorrentFile(
                            index,
                            files.get(index).path(),
                            files.get(index).size(),
                            filePriorities.get(index) != 0,
                            files.get(index).size() == 0
                                    || (index < fileProgress.size() && fileProgress.get(index) >= 1)))
                    .toList();
        }
    }

    record FileEntry(@Required String path, @Required long size) {}
}
