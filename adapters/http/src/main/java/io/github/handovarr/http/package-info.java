/** What the clients of HTTP services share. Start at {@link io.github.handovarr.http.Http}. */
@NullMarked
package io.github.handovarr.http;

import org.jspecify.annotations.NullMarked;
