/** When things happen: the cycles, the looks between them, and the watch for deleted media files. */
@NullMarked
package io.github.handovarr.runner.schedule;

import org.jspecify.annotations.NullMarked;
