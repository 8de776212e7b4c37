/** Strikes, and which flagged download begins a handoff. */
@NullMarked
package io.github.handovarr.internal.flag;

import org.jspecify.annotations.NullMarked;
