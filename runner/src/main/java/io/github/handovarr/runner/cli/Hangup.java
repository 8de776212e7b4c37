package io.github.handovarr.runner.cli;

import io.github.handovarr.monitoring.Log;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** SIGHUP. Java's only way to handle it is {@code sun.misc.Signal}, which javac warns of unless it is reflected on. */
final class Hangup {
    private Hangup() {}

    /** Runs this on a thread of its own at each signal. */
    static void handle(Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            var run = MethodHandles.publicLookup()
                    .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                    .bindTo(action);
            signal.getMethod("handle", signal, handler)
                    .invoke(
                            null,
                            signal.getConstructor(String.class).newInstance("HUP"),
                            MethodHandleProxies.asInterfaceInstance(
                                    handler, MethodHandles.dropArguments(run, 0, signal)));
        } catch (ReflectiveOperationException e) {
            Log.logger().debug("This system has no SIGHUP, so a changed config needs a restart");
        }
    }
}
