/** The state machine. {@link io.github.handovarr.internal.handoff.Lifecycle} tells the whole life of a handoff. */
@NullMarked
package io.github.handovarr.internal.handoff;

import org.jspecify.annotations.NullMarked;
