/** Finds what would keep a handoff from completing, or delete a torrent behind its back. It changes nothing. */
@NullMarked
package io.github.handovarr.check;

import org.jspecify.annotations.NullMarked;
