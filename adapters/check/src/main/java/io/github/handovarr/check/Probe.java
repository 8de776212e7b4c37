package io.github.handovarr.check;

import io.github.handovarr.model.Service;
import io.github.handovarr.port.ServiceException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads from one service, and gathers the findings on it. */
final class Probe {
    /** A read that may fail. */
    interface Read<T> {
        T get() throws ServiceException;
    }

    private final String subject;
    private final String remedy;
    private final List<Finding> findings = new ArrayList<>();
    private boolean down;

    /** {@code remedy} is for a failure whose message brings none. */
    Probe(Service service, String remedy) {
        this.subject = service.label();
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
            boolean firstContact = findings.isEmpty();
            down = firstContact
                    || e.kind() == ServiceException.Kind.UNREACHABLE
                    || e.kind() == ServiceException.Kind.NO_ANSWER;
            // The clients' messages have the form "cause: remedy".
            String[] parts = String.valueOf(e.getMessage()).split(": ", 2);
            problem(
                    (firstContact ? "" : what + " could not be read: ") + parts[0],
                    parts.length == 2 ? parts[1] : remedy);
            return Optional.empty();
        }
    }

    void ok(String text) {
        findings.add(Finding.ok(subject, text));
    }

    void advise(String text, String remedy) {
        findings.add(Finding.advice(subject, text, remedy));
    }

    void problem(String text, String remedy) {
        findings.add(Finding.problem(subject, text, remedy));
    }

    List<Finding> findings() {
        return findings;
    }

    /** Returns the first few names, and how many more there are. */
    static String some(List<String> names) {
        int shown = Math.min(names.size(), 3);
        return String.join(", ", names.subList(0, shown))
                + (names.size() > shown ? " and " + (names.size() - shown) + " more" : "");
    }

    /** Returns whether a version such as {@code v5.1.4} is at least this one. One that cannot be read is not. */
    static boolean isAtLeast(String version, int major, int minor) {
        Matcher parts = Pattern.compile("v?(\\d{1,6})\\.(\\d{1,6})").matcher(version);
        return parts.lookingAt()
                && Arrays.compare(
                                new int[] {Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2))},
                                new int[] {major, minor})
                        >= 0;
    }
}
