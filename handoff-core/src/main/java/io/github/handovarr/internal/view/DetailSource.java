package io.github.handovarr.internal.view;

import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;

/** Where details come from. One that has not been fetched is unavailable. */
public interface DetailSource {
    <T> Reading<T> ask(Need<T> need);
}
