package io.github.handovarr.check;

import io.github.handovarr.model.Service;
import io.github.handovarr.port.ServiceException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the checks of a client and of an *arr share: a read that fails becomes a finding. */
abstract class ServiceCheck {
    /** A read that may fail. */
    interface Read<T> {
        T get() throws ServiceException;
    }

    final Service service;
    final Findings out;
    private final String remedy;
    private boolean down;

    /** {@code remedy} is shown for a failure whose message has no remedy of its own. */
    ServiceCheck(Service service, String remedy) {
        this(service, service.label(), remedy);
    }

    ServiceCheck(Service service, String subject, String remedy) {
        this.service = service;
        out = new Findings(subject);
        this.remedy = remedy;
    }

    /** Returns what was read, or notes the problem. Once the service is down, it is asked nothing more. */
    <T> Optional<T> read(String what, Read<T> read) {
        if (down) {
            return Optional.empty();
        }
        try {
            return Optional.of(read.get());
        } catch (ServiceException e) {
            boolean firstContact = out.all().isEmpty();
            down = firstContact
                    || e.kind() == ServiceException.Kind.UNREACHABLE
                    || e.kind() == ServiceException.Kind.NO_ANSWER;
            // The clients' messages have the form "cause: remedy".
            String[] parts = String.valueOf(e.getMessage()).split(": ", 2);
            out.problem(
                    (firstContact ? "" : what + " could not be read: ") + parts[0],
                    parts.length == 2 ? parts[1] : remedy);
            return Optional.empty();
        }
    }

    /** Unless there are no names, gives advice whose text has the first few of them in place of {@code %s}. */
    void adviseOn(List<String> names, String text, String remedy) {
        if (!names.isEmpty()) {
            int shown = Math.min(names.size(), 3);
            String more = names.size() > shown ? " and " + (names.size() - shown) + " more" : "";
            out.advise(text.replace("%s", String.join(", ", names.subList(0, shown)) + more), remedy);
        }
    }

    /** Returns whether a version such as {@code v5.1.4} is at least this one. False if it cannot be read. */
    static boolean isAtLeast(String version, int major, int minor) {
        Matcher parts = Pattern.compile("v?(\\d{1,6})\\.(\\d{1,6})").matcher(version);
        int found = parts.lookingAt() ? Integer.parseInt(parts.group(1)) : -1;
        return found > major || (found == major && Integer.parseInt(parts.group(2)) >= minor);
    }
}
