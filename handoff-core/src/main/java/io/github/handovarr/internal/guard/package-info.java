/** The guards. Each has one answer: go, or a hold. */
@NullMarked
package io.github.handovarr.internal.guard;

import org.jspecify.annotations.NullMarked;
