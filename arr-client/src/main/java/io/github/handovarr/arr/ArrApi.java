package io.github.handovarr.arr;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.http.Required;
import io.github.handovarr.http.Streamed;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import retrofit2.Call;
import retrofit2.http.Body;
import retrofit2.http.DELETE;
import retrofit2.http.GET;
import retrofit2.http.POST;
import retrofit2.http.Path;
import retrofit2.http.Query;
import retrofit2.http.QueryMap;

/**
 * The endpoints below the API's prefix, and their smaller replies. The names of some filters differ between the apps,
 * so those come in a map.
 */
interface ArrApi {
    /** Asks for a list as one page. The order shifts between requests, so several pages could miss or repeat a row. */
    String WHOLE = "?page=1&pageSize=1000000";

    @GET("system/status")
    Call<SystemStatus> status();

    @GET("config/downloadclient")
    Call<DownloadSettings> downloadSettings();

    @GET("downloadclient")
    Call<List<Provider>> downloadClients();

    @GET("indexer")
    Call<List<Provider>> indexers();

    @GET("rootfolder")
    Call<List<RootFolder>> rootFolders();

    @GET("{kind}")
    Call<List<Parent>> parents(@Path("kind") String kind);

    @GET("{kind}/{id}")
    Call<ItemRecord> item(@Path("kind") String kind, @Path("id") long id);

    @GET("episode?includeSeries=true")
    Call<List<ItemRecord>> episodes(@Query("episodeIds") List<Long> ids);

    @GET("episode")
    Call<List<ItemRecord>> season(@Query("seriesId") long seriesId, @Query("seasonNumber") int number);

    /** Without the right parameters this reads the indexers' RSS feeds, after which the *arr can miss new releases. */
    @GET("release")
    Call<List<ReleaseRecord>> releases(@QueryMap Map<String, Long> scope);

    @GET("album")
    Call<List<ItemRecord>> albums(@Query("albumIds") List<Long> ids);

    @GET("book")
    Call<List<ItemRecord>> books(@Query("bookIds") List<Long> ids);

    @GET("wanted/{list}" + WHOLE + "&monitored=true")
    Call<Streamed<ItemRecord>> wanted(@Path("list") String list, @QueryMap Map<String, Boolean> flags);

    /** A sort key that is null is left out, and the app then sorts by its default. */
    @GET("wanted/{list}?monitored=true")
    Call<Page<ItemRecord>> wantedPage(
            @Path("list") String list,
            @Query("page") int page,
            @Query("pageSize") int size,
            @Query("sortKey") @Nullable String sortKey,
            @Query("sortDirection") String direction,
            @QueryMap Map<String, Boolean> flags);

    @GET("queue" + WHOLE)
    Call<Streamed<QueueRecord>> queue(@QueryMap Map<String, Boolean> flags);

    @GET("history" + WHOLE)
    Call<Page<HistoryRecord>> history(@QueryMap Map<String, Object> filter);

    @GET("history?page=1&sortKey=date&sortDirection=descending")
    Call<Page<HistoryRecord>> newestHistory(@Query("pageSize") int size, @Query("eventType") List<Integer> events);

    /** With an {@code eventType}, SQLite could take that index and visit every such row that there ever was. */
    @GET("history/since")
    Call<List<HistoryRecord>> historySince(@Query("date") Instant date);

    @GET("blocklist" + WHOLE)
    Call<Page<Blocked>> blocklist(@QueryMap Map<String, Long> filter);

    /** A flag that is left out of the query takes its default, and that of {@code removeFromClient} is true. */
    @DELETE("queue/{id}?changeCategory=false")
    Call<Void> deleteRow(
            @Path("id") long id,
            @Query("removeFromClient") boolean removeFromClient,
            @Query("blocklist") boolean blocklist,
            @Query("skipRedownload") boolean skipRedownload);

    @POST("history/failed/{id}")
    Call<Void> markFailed(@Path("id") long id);

    @GET("command")
    Call<List<Command>> commands();

    @GET("command/{id}")
    Call<Progress> progress(@Path("id") long commandId);

    @POST("command")
    Call<Progress> start(@Body ObjectNode command);

    @POST("command")
    Call<Void> post(@Body ObjectNode command);

    /** An app that lacks the second setting treats all grabs alike. */
    record DownloadSettings(
            @Required boolean autoRedownloadFailed, Optional<Boolean> autoRedownloadFailedFromInteractiveSearch) {}

    record RootFolder(@Required String path) {}

    record Blocked(
            @Required @ParentId long parentId,
            String sourceTitle,
            @Required Instant date) {}

    record Progress(@Required long id, String status) {}

    record Command(String name, Optional<Instant> queued, Optional<Scope> body) {}

    /** What a command acts on. */
    record Scope(
            @ParentId long parentId,
            OptionalInt seasonNumber,

            @JsonAlias({"episodeIds", "movieIds", "albumIds", "bookIds"})
            List<Long> itemIds) {}

    /** Binds the parent's id under the name that any of the apps gives it. Zero means none. */
    @Retention(RetentionPolicy.RUNTIME)
    @JacksonAnnotationsInside
    @JsonAlias({"seriesId", "movieId", "artistId", "authorId"})
    @interface ParentId {}
}
