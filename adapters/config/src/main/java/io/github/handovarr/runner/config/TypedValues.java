package io.github.handovarr.runner.config;

/**
 * Reads what a user types as the config would, so that a value is refused before it is written. Each method throws an
 * {@link IllegalArgumentException} whose message says what is wrong, and quotes none of the text.
 */
public final class TypedValues {
    private TypedValues() {}

    /** Returns a {@code base_url}. An address with no scheme gets {@code http://}. */
    public static String baseUrl(String text) {
        return read("The address", Kinds.BASE_URL, text.contains("://") ? text : "http://" + text.strip());
    }

    /** Returns an {@code api_key}. */
    public static String apiKey(String text) {
        return read("The key", Kinds.API_KEY, text);
    }

    /** Returns a {@code username}. */
    public static String username(String text) {
        return read("The username", Kinds.TEXT, text);
    }

    /** Returns a {@code password}. */
    public static String password(String text) {
        return read("The password", Kinds.PASSWORD, text);
    }

    private static String read(String what, Kind<String> kind, String text) {
        try {
            return kind.read(new Node.Scalar(text, true));
        } catch (BadValue e) {
            throw new IllegalArgumentException(what + " " + (text.isBlank() ? "is empty" : e.problem()), e);
        }
    }
}
