package io.github.handovarr.sandbox;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Something that goes wrong with the requests that {@link Server#on} selected. Narrow it with {@link #once},
 * {@link #times}, {@link #skip} or {@link #when}, then arm it by naming the effect. It lasts until it is used up or
 * cleared.
 */
public final class Fault {
    /** One step in serving a request. It throws to drop the connection. */
    interface Step {
        Reply serve() throws IOException;
    }

    interface Effect {
        Reply around(Step next) throws IOException;
    }

    private final String method;
    private final String path;
    private final CountDownLatch cleared = new CountDownLatch(1);
    private Predicate<Request> condition = request -> true;
    private @Nullable Effect effect;
    private int toSkip;
    private int limit = Integer.MAX_VALUE;
    private int hits;

    Fault(String method, String path) {
        this.method = method;
        this.path = path;
    }

    /** Affects one request only. */
    public Fault once() {
        return times(1);
    }

    /** Affects this many requests only. */
    public synchronized Fault times(int count) {
        limit = count;
        return this;
    }

    /** Lets this many matching requests through first. */
    public synchronized Fault skip(int count) {
        toSkip = count;
        return this;
    }

    /** Affects only requests that also pass this test, such as {@code Request::isWrite}. */
    public synchronized Fault when(Predicate<Request> test) {
        condition = test;
        return this;
    }

    /** Answers with this status and no body. The request has no effect. */
    public Fault status(int status) {
        return arm(next -> Reply.empty(status));
    }

    /** Answers with this status and a body labelled as JSON. The request has no effect. */
    public Fault reply(int status, String body) {
        return arm(next -> Reply.text(status, body).with("Content-Type", "application/json"));
    }

    /** Answers 200 with a login page, as a reverse proxy does. The request has no effect. */
    public Fault html() {
        return arm(next -> Reply.text(200, "<!doctype html><html><body>Please sign in</body></html>")
                .with("Content-Type", "text/html"));
    }

    /** Never answers, until the fault is cleared. The request has no effect. */
    public Fault hang() {
        return arm(next -> {
            try {
                cleared.await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            throw new IOException("hung");
        });
    }

    /** Takes effect, then drops the connection halfway through the body. */
    public Fault cutOff() {
        return arm(next -> {
            var reply = next.serve();
            return new Reply(
                    reply.status(),
                    reply.headers(),
                    out -> {
                        var whole = new ByteArrayOutputStream();
                        reply.body().writeTo(whole);
                        out.write(whole.toByteArray(), 0, whole.size() / 2);
                        out.flush();
                        throw new IOException("cut off");
                    },
                    true);
        });
    }

    /** Drops the connection before the request takes effect. */
    public Fault loseRequest() {
        return arm(next -> {
            throw new IOException("request lost");
        });
    }

    /** Drops the connection after the request took effect. */
    public Fault loseReply() {
        return arm(next -> {
            next.serve();
            throw new IOException("reply lost");
        });
    }

    /** Runs the hook, and then serves the request. To lose it too, arm {@link #loseRequest} after this. */
    public Fault before(Runnable hook) {
        return arm(next -> {
            hook.run();
            return next.serve();
        });
    }

    /** Runs the hook once the request has taken effect, before the reply is sent. */
    public Fault after(Runnable hook) {
        return arm(next -> {
            var reply = next.serve();
            hook.run();
            return reply;
        });
    }

    /** How many requests it has affected. */
    public synchronized int hits() {
        return hits;
    }

    /** Ends the fault, and drops the requests that hang on it. */
    public synchronized void clear() {
        effect = null;
        cleared.countDown();
    }

    /** Effects nest in the order they were armed, the first outermost. */
    private synchronized Fault arm(Effect inner) {
        var outer = effect;
        effect = outer == null ? inner : next -> outer.around(() -> inner.around(next));
        return this;
    }

    /** The effect on this request, if there is one. */
    synchronized Optional<Effect> claim(Request request) {
        boolean matches = (method.equals("*") || method.equals(request.method()))
                && (path.equals("*") || (request.path() + "/").contains("/" + path.replaceAll("^/|/$", "") + "/"));
        if (effect == null || hits >= limit || !matches || !condition.test(request)) {
            return Optional.empty();
        }
        if (toSkip > 0) {
            toSkip--;
            return Optional.empty();
        }
        hits++;
        return Optional.of(effect);
    }
}
