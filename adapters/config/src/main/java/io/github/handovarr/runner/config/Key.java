package io.github.handovarr.runner.config;

import java.util.Optional;

/**
 * One row of {@link Keys}.
 *
 * @param section the map that it stands in
 * @param name its name in a file
 * @param kind the values that it takes
 * @param variable its name as a variable, if it has one
 * @param optional whether an empty value means the same as leaving it out. It never does for a key with a default,
 *     since the user may have meant something gentler
 */
record Key<T>(Section section, String name, Kind<T> kind, Optional<String> variable, boolean optional) {}
