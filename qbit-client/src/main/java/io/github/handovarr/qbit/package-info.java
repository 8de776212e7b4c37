/** A client for qBittorrent 4.5 and later. Start at {@link io.github.handovarr.qbit.QbitClient}. */
@NullMarked
package io.github.handovarr.qbit;

import org.jspecify.annotations.NullMarked;
