/** A client for Deluge 2. Start at {@link io.github.handovarr.deluge.DelugeClient}. */
@NullMarked
package io.github.handovarr.deluge;

import org.jspecify.annotations.NullMarked;
