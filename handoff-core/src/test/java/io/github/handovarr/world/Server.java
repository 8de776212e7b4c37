package io.github.handovarr.world;

import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A service in the world, whether Handovarr is configured to use it or not. */
public abstract sealed class Server permits FakeArr, FakeClient {
    final World world;
    private final String label;
    private final List<Service> aliases = new ArrayList<>();
    private Service service;
    private boolean configured = true;
    private boolean up = true;

    Server(World world, ServiceType type, String label) {
        this.world = world;
        this.label = label;
        this.service = new Service(type, label, "http://" + label + ".test");
    }

    /** Returns how Handovarr's configuration describes it. At first, its label is its name. */
    public Service service() {
        return service;
    }

    /** Renames or moves it in Handovarr's configuration, and restarts Handovarr. The name may be empty. */
    public void configureAs(String name, String url) {
        // Its further entries at the same URL move with it.
        aliases.replaceAll(
                alias -> alias.url().equals(service.url()) ? new Service(alias.type(), alias.name(), url) : alias);
        service = new Service(service.type(), name, url);
        configured(true);
    }

    /** Gives it a further entry in Handovarr's configuration, and restarts Handovarr. */
    public void alsoConfigureAs(String name, String url) {
        aliases.add(new Service(service.type(), name, url));
        world.restart();
    }

    /** Returns its entries in Handovarr's configuration. */
    Stream<Service> entries() {
        return Stream.concat(Stream.of(service), aliases.stream());
    }

    /** Puts it into Handovarr's configuration or takes it out, and restarts Handovarr. */
    public void configured(boolean value) {
        configured = value;
        world.restart();
    }

    public boolean isConfigured() {
        return configured;
    }

    /** Makes it answer, or not: neither Handovarr nor an *arr reaches a service that is down. */
    public void up(boolean value) {
        up = value;
    }

    public boolean isUp() {
        return up;
    }

    /** Returns its label, which never changes. An *arr knows a client by it. */
    @Override
    public String toString() {
        return label;
    }
}
