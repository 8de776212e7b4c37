package io.github.handovarr.setup;

import io.github.handovarr.http.ConnectionOptions;
import io.github.handovarr.http.Http;
import io.github.handovarr.http.Required;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.runner.config.ArrConfig;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import okhttp3.Request;
import retrofit2.Call;
import retrofit2.Response;
import retrofit2.http.GET;
import retrofit2.http.Path;

/** The *arr that answers at an address, whichever it is, and the download clients that it has set up. */
record FoundArr(ArrConfig config, String version, List<ArrsClient> clients) {
    static final Duration TIMEOUT = Duration.ofSeconds(15);

    interface Api {
        @GET("{api}/system/status")
        Call<Status> status(@Path("api") String api);

        @GET("{api}/downloadclient")
        Call<List<ArrsClient>> downloadClients(@Path("api") String api);
    }

    record Status(@Required String appName, @Required String version) {}

    static FoundArr at(String baseUrl, String apiKey) throws ServiceException {
        var http = new Http(baseUrl);
        Api api = http.create(Api.class, "api/", new Options().timeout(TIMEOUT), chain -> {
            Request.Builder request = chain.request().newBuilder().header("X-Api-Key", apiKey);
            http.basic().ifPresent(basic -> request.header("Authorization", basic));
            return chain.proceed(request.build());
        });
        // Lidarr and Readarr have the second, and the others the first.
        for (String apiVersion : List.of("v3", "v1")) {
            Response<Status> reply = Http.send(api.status(apiVersion));
            if (reply.code() == 401) {
                throw problem(
                        "the key was refused (HTTP 401). Behind a proxy's login, put user:password@ in the address");
            } else if (reply.code() != 404) {
                Status status = http.body(reply);
                ServiceType type = Stream.of(ServiceType.values())
                        .filter(it -> it.isArr() && it.label().equalsIgnoreCase(status.appName()))
                        .findFirst()
                        .orElseThrow(() -> problem("this is not Sonarr, Radarr, Lidarr, Readarr or Whisparr"));
                List<ArrsClient> clients = http.body(Http.send(api.downloadClients(apiVersion)));
                return new FoundArr(new ArrConfig(type, "", baseUrl, apiKey, TIMEOUT), status.version(), clients);
            }
        }
        throw problem("no *arr answers there (HTTP 404). If it has a URL base, end the address with that");
    }

    private static ServiceException problem(String message) {
        return new ServiceException(ServiceException.Kind.UNREACHABLE, message);
    }

    private static final class Options extends ConnectionOptions<Options> {
        @Override
        protected Options self() {
            return this;
        }
    }
}
