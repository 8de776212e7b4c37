package io.github.handovarr.monitoring;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.Logger;
import org.slf4j.event.EventRecordingLogger;
import org.slf4j.event.SubstituteLoggingEvent;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.SubstituteLogger;

/** Keeps every line that is logged, at every level. */
public final class RecordingLogger {
    private final Queue<SubstituteLoggingEvent> events = new ConcurrentLinkedQueue<>();

    public Logger logger() {
        return new EventRecordingLogger(new SubstituteLogger("test", events, false), events);
    }

    public List<String> lines() {
        return events.stream()
                .map(event -> event.getLevel() + " "
                        + MessageFormatter.basicArrayFormat(event.getMessage(), event.getArgumentArray())
                        + (event.getThrowable() == null ? "" : " " + event.getThrowable()))
                .toList();
    }
}
