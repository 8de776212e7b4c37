package io.github.handovarr.runner.cli;

import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import okhttp3.OkHttpClient;

/** {@code ssl_verification: false}: accepts any certificate, on one HTTP client and nowhere else in the process. */
final class Unverified implements X509TrustManager {
    private Unverified() {}

    static void apply(OkHttpClient.Builder http) {
        var anyCertificate = new Unverified();
        try {
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(null, new TrustManager[] {anyCertificate}, null);
            http.sslSocketFactory(tls.getSocketFactory(), anyCertificate).hostnameVerifier((host, session) -> true);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This Java has no TLS", e);
        }
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) {}

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }
}
