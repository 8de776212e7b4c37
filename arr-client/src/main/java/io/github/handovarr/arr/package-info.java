/** A client for Sonarr, Radarr, Lidarr, Readarr and Whisparr. Start at {@link io.github.handovarr.arr.ArrClient}. */
@NullMarked
package io.github.handovarr.arr;

import org.jspecify.annotations.NullMarked;
