package io.github.handovarr.arr;

import java.util.Map;
import okhttp3.RequestBody;
import okhttp3.ResponseBody;
import retrofit2.Call;
import retrofit2.http.Body;
import retrofit2.http.DELETE;
import retrofit2.http.GET;
import retrofit2.http.POST;
import retrofit2.http.Path;
import retrofit2.http.Query;
import retrofit2.http.QueryMap;
import retrofit2.http.Streaming;
import retrofit2.http.Url;

/** The endpoints below the API's prefix. Every reply is streamed, so that its size is never trusted. */
interface ArrApi {
    @Streaming
    @GET
    Call<ResponseBody> get(@Url String endpoint);

    /** Reads a list as one page. The order shifts between requests, so several pages could miss or repeat a row. */
    @Streaming
    @GET("{endpoint}?page=1&pageSize=1000000")
    Call<ResponseBody> wholePage(
            @Path(value = "endpoint", encoded = true) String endpoint, @QueryMap Map<String, Object> filters);

    /** A flag that is left out of the query takes its default, and that of {@code removeFromClient} is true. */
    @Streaming
    @DELETE("queue/{id}?skipRedownload=false&changeCategory=false")
    Call<ResponseBody> deleteRow(
            @Path("id") long id,
            @Query("removeFromClient") boolean removeFromClient,
            @Query("blocklist") boolean blocklist);

    @Streaming
    @POST("history/failed/{id}")
    Call<ResponseBody> markFailed(@Path("id") long id);

    @Streaming
    @POST("command")
    Call<ResponseBody> command(@Body RequestBody command);
}
