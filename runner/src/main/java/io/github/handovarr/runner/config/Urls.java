package io.github.handovarr.runner.config;

/** URLs as people type them. */
final class Urls {
    private Urls() {}

    static String withoutUserInfo(String url) {
        return url.replaceFirst("//.*@", "//");
    }
}
