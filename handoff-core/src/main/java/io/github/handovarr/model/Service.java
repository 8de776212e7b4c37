package io.github.handovarr.model;

import java.util.Comparator;
import java.util.regex.Pattern;

/**
 * One configured *arr or client. The ledger recognises it again by its name, else its URL, else by being the only
 * one of its type.
 *
 * @param type what kind of service it is
 * @param name the name that the user gave it, or empty
 * @param url its base URL. It is stored and shown, so it may hold no credentials
 */
public record Service(ServiceType type, String name, String url) implements Comparable<Service> {
    private static final Pattern CREDENTIALS = Pattern.compile("//[^/]*@");
    private static final Comparator<Service> ORDER =
            Comparator.comparing(Service::type).thenComparing(Service::url).thenComparing(Service::name);

    /** Refuses a URL with credentials, and drops a trailing slash. */
    public Service {
        if (CREDENTIALS.matcher(url).find()) {
            throw new IllegalArgumentException("The URL of a service is stored and shown: leave out user:password@");
        }
        url = url.endsWith("/") ? url.substring(0, url.length() - 1) : url;
    }

    /** Returns what to call it in front of a user. */
    public String label() {
        return name.isEmpty() ? type.label() + " at " + url : name;
    }

    @Override
    public int compareTo(Service other) {
        return equals(other) ? 0 : ORDER.compare(this, other);
    }
}
