package io.github.handovarr.sandbox;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A series, movie, artist or author in the library. */
public final class Parent {
    final List<Item> items = new CopyOnWriteArrayList<>();
    final String title;
    volatile boolean monitored = true;
    volatile boolean deleted;
    volatile String path = "";
    private final int id;

    Parent(int id, String title) {
        this.id = id;
        this.title = title;
    }

    /** Its id. */
    public int id() {
        return id;
    }

    /** Its episodes, albums or books. A movie is its own only item. */
    public List<Item> items() {
        return List.copyOf(items);
    }

    /** Monitors it, or not. */
    public Parent monitored(boolean on) {
        monitored = on;
        return this;
    }

    /** Sets its folder, which is otherwise its title below the root folder. */
    public Parent path(String folder) {
        path = folder;
        return this;
    }
}
