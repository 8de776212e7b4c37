/** What the engine needs from a download client, an *arr and a ledger store. */
@NullMarked
package io.github.handovarr.port;

import org.jspecify.annotations.NullMarked;
