package io.github.handovarr.internal.engine;

import io.github.handovarr.model.Service;

/**
 * Who makes the calls to one service, one at a time.
 *
 * @param service the service
 * @param background whether this is the service's second worker, which makes only the reads that may take minutes
 */
public record Worker(Service service, boolean background) {}
