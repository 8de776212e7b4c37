/** The pure reconciler: no clock, I/O, logging or threads. */
@NullMarked
package io.github.handovarr.reconcile;

import org.jspecify.annotations.NullMarked;
