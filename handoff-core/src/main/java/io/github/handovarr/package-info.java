/** The engine, {@link io.github.handovarr.Handovarr}, which drives a cycle through the ports. */
@NullMarked
package io.github.handovarr;

import org.jspecify.annotations.NullMarked;
