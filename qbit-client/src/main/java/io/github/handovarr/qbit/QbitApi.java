package io.github.handovarr.qbit;

import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.github.handovarr.http.Required;
import io.github.handovarr.http.Streamed;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.Transfer;
import io.github.handovarr.qbit.Preferences.ShareLimitAction;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import retrofit2.Call;
import retrofit2.http.Field;
import retrofit2.http.FormUrlEncoded;
import retrofit2.http.GET;
import retrofit2.http.POST;
import retrofit2.http.Query;

/** The endpoints below {@code api/v2/}, and their smaller replies. */
interface QbitApi {
    @FormUrlEncoded
    @POST("auth/login")
    Call<String> login(@Field("username") String username, @Field("password") String password);

    @GET("app/version")
    Call<String> version();

    @GET("app/preferences")
    Call<Settings> preferences();

    @GET("transfer/info")
    Call<Line> transfer();

    @GET("torrents/info")
    Call<Streamed<TorrentEntry>> allTorrents();

    @GET("torrents/info")
    Call<Streamed<TorrentEntry>> fewTorrents(@Query("hashes") String hashes);

    @GET("torrents/info?sort=added_on&reverse=true&limit=20")
    Call<Streamed<TorrentEntry>> newestTorrents();

    @FormUrlEncoded
    @POST("torrents/info")
    Call<Streamed<TorrentEntry>> manyTorrents(@Field("hashes") String hashes);

    @GET("torrents/categories")
    Call<Map<String, Category>> categories();

    @GET("torrents/properties")
    Call<Properties> properties(@Query("hash") String hash);

    @GET("torrents/trackers")
    Call<List<TrackerStatus>> trackers(@Query("hash") String hash);

    @GET("torrents/files")
    Call<List<FileEntry>> files(@Query("hash") String hash);

    @FormUrlEncoded
    @POST("torrents/addTags")
    Call<Void> addTags(@Field("hashes") String hash, @Field("tags") String tags);

    @FormUrlEncoded
    @POST("torrents/removeTags")
    Call<Void> removeTags(@Field("hashes") String hash, @Field("tags") String tags);

    @FormUrlEncoded
    @POST("torrents/filePrio")
    Call<Void> setPriority(@Field("hash") String hash, @Field("id") String indexes, @Field("priority") int priority);

    @FormUrlEncoded
    @POST("torrents/resume")
    Call<Void> resume(@Field("hashes") String hash);

    /** The name of {@link #resume} from 5.0. */
    @FormUrlEncoded
    @POST("torrents/start")
    Call<Void> start(@Field("hashes") String hash);

    @FormUrlEncoded
    @POST("torrents/bottomPrio")
    Call<Void> sendToBack(@Field("hashes") String hash);

    @FormUrlEncoded
    @POST("torrents/delete")
    Call<Void> delete(@Field("hashes") String hash, @Field("deleteFiles") boolean deleteFiles);

    /** Each version requires the parameters that it knows, and ignores the later ones. The mode came after 5.2. */
    @FormUrlEncoded
    @POST("torrents/setShareLimits")
    Call<Void> setShareLimits(
            @Field("hashes") String hash,
            @Field("ratioLimit") double ratio,
            @Field("seedingTimeLimit") long seedingMinutes,
            @Field("inactiveSeedingTimeLimit") long inactiveMinutes,
            @Field("shareLimitAction") String action,
            @Field("shareLimitsMode") String mode);

    @FormUrlEncoded
    @POST("torrents/setUploadLimit")
    Call<Void> setUploadLimit(@Field("hashes") String hash, @Field("limit") long bytesPerSecond);

    @JsonNaming(SnakeCaseStrategy.class)
    record Line(
            @Required String connectionStatus, long dlInfoSpeed, long upInfoSpeed, long dlRateLimit, long dhtNodes) {
        Transfer transfer() {
            return new Transfer(
                    !connectionStatus.equals("disconnected"), dlInfoSpeed, upInfoSpeed, Math.max(0, dlRateLimit));
        }
    }

    @JsonNaming(SnakeCaseStrategy.class)
    record Properties(Optional<Boolean> isPrivate, OptionalLong totalSize) {}

    @JsonNaming(SnakeCaseStrategy.class)
    record Category(Optional<String> shareLimitAction) {
        /** Returns its own action, which it has only from 5.2 on. */
        Optional<ShareLimitAction> action() {
            return shareLimitAction.filter(name -> !name.equals("Default")).map(name -> switch (name) {
                case "Stop" -> ShareLimitAction.STOP;
                case "Remove" -> ShareLimitAction.REMOVE;
                case "RemoveWithContent" -> ShareLimitAction.REMOVE_WITH_FILES;
                case "EnableSuperSeeding" -> ShareLimitAction.SUPER_SEED;
                default -> ShareLimitAction.UNKNOWN;
            });
        }
    }

    record FileEntry(
            @Required int index,
            @Required String name,
            @Required long size,
            @Required int priority,
            @Required double progress) {
        TorrentFile file() {
            return new TorrentFile(index, TorrentEntry.path(name), size, priority != 0, progress >= 1);
        }
    }

    @JsonNaming(SnakeCaseStrategy.class)
    record Settings(
            @Required String maxRatioAct,
            boolean maxRatioEnabled,
            double maxRatio,
            boolean maxSeedingTimeEnabled,
            long maxSeedingTime,
            boolean maxInactiveSeedingTimeEnabled,
            long maxInactiveSeedingTime,
            boolean dht,
            boolean tempPathEnabled,
            boolean incompleteFilesExt) {
        Preferences preferences() {
            return new Preferences(
                    switch (maxRatioAct) {
                        case "0" -> ShareLimitAction.STOP;
                        case "1" -> ShareLimitAction.REMOVE;
                        case "2" -> ShareLimitAction.SUPER_SEED;
                        case "3" -> ShareLimitAction.REMOVE_WITH_FILES;
                        default -> ShareLimitAction.UNKNOWN;
                    },
                    maxRatioEnabled ? Math.max(0, maxRatio) : -1,
                    maxSeedingTimeEnabled ? Math.max(0, maxSeedingTime) : -1,
                    maxInactiveSeedingTimeEnabled ? Math.max(0, maxInactiveSeedingTime) : -1,
                    tempPathEnabled,
                    incompleteFilesExt);
        }
    }
}
