package io.github.handovarr.arr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Building makes no request, so these addresses are never contacted. */
class BuilderTest {
    @ParameterizedTest
    @CsvSource({
        "http://localhost:8989/,http://localhost:8989",
        "HTTPS://u:p%2F@LocalHost/tv//,https://localhost/tv",
        "' http://u:p@ss@[::1]:8989 ',http://[::1]:8989"
    })
    void showsTheUrlWithoutCredentials(String typed, String shown) {
        assertThat(ArrClient.builder(ServiceType.RADARR, typed, "key")
                        .name("4K")
                        .build()
                        .service())
                .isEqualTo(new Service(ServiceType.RADARR, "4K", shown));
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:8989,key,http://",
        "http://u:1/secret@localhost,key,%2F",
        "http://u:1#secret@localhost,key,%23",
        "http://localhost?apikey=secret,key,base_url",
        "http://localhost,secret\u00e9,api_key",
        "http://localhost,'',api_key"
    })
    void refusesBadInputWithoutQuotingIt(String url, String key, String hint) {
        assertThatThrownBy(() -> ArrClient.builder(ServiceType.SONARR, url, key).build())
                .isInstanceOf(IllegalArgumentException.class)
                .message()
                .contains(hint)
                .doesNotContain("secret");
    }
}
