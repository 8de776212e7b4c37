/** When things happen: the cycles, and the looks between them. */
@NullMarked
package io.github.handovarr.runner.schedule;

import org.jspecify.annotations.NullMarked;
