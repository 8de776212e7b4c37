package io.github.handovarr.qbit;

import okhttp3.ResponseBody;
import retrofit2.Call;
import retrofit2.http.Field;
import retrofit2.http.FormUrlEncoded;
import retrofit2.http.GET;
import retrofit2.http.POST;
import retrofit2.http.Query;
import retrofit2.http.Streaming;

/** The endpoints below {@code api/v2/}. Every reply is streamed, so that its size is never trusted. */
interface QbitApi {
    @Streaming
    @FormUrlEncoded
    @POST("auth/login")
    Call<ResponseBody> login(@Field("username") String username, @Field("password") String password);

    @Streaming
    @GET("app/version")
    Call<ResponseBody> version();

    @Streaming
    @GET("app/preferences")
    Call<ResponseBody> preferences();

    @Streaming
    @GET("transfer/info")
    Call<ResponseBody> transfer();

    @Streaming
    @GET("torrents/info")
    Call<ResponseBody> allTorrents();

    @Streaming
    @GET("torrents/info")
    Call<ResponseBody> fewTorrents(@Query("hashes") String hashes);

    @Streaming
    @FormUrlEncoded
    @POST("torrents/info")
    Call<ResponseBody> manyTorrents(@Field("hashes") String hashes);

    @Streaming
    @GET("torrents/properties")
    Call<ResponseBody> properties(@Query("hash") String hash);

    @Streaming
    @GET("torrents/trackers")
    Call<ResponseBody> trackers(@Query("hash") String hash);

    @Streaming
    @GET("torrents/files")
    Call<ResponseBody> files(@Query("hash") String hash);

    @Streaming
    @FormUrlEncoded
    @POST("torrents/addTags")
    Call<ResponseBody> addTags(@Field("hashes") String hash, @Field("tags") String tags);

    @Streaming
    @FormUrlEncoded
    @POST("torrents/removeTags")
    Call<ResponseBody> removeTags(@Field("hashes") String hash, @Field("tags") String tags);

    @Streaming
    @FormUrlEncoded
    @POST("torrents/filePrio")
    Call<ResponseBody> setPriority(
            @Field("hash") String hash, @Field("id") String indexes, @Field("priority") int priority);

    @Streaming
    @FormUrlEncoded
    @POST("torrents/delete")
    Call<ResponseBody> delete(@Field("hashes") String hash, @Field("deleteFiles") boolean deleteFiles);

    /** Each version requires the parameters that it knows, and ignores the later ones. The mode came after 5.2. */
    @Streaming
    @FormUrlEncoded
    @POST("torrents/setShareLimits")
    Call<ResponseBody> setShareLimits(
            @Field("hashes") String hash,
            @Field("ratioLimit") double ratio,
            @Field("seedingTimeLimit") long seedingMinutes,
            @Field("inactiveSeedingTimeLimit") long inactiveMinutes,
            @Field("shareLimitAction") String action,
            @Field("shareLimitsMode") String mode);
}
