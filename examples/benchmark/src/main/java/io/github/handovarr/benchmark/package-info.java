/** Measures Handovarr against its targets. The product always runs in a process of its own. */
@NullMarked
package io.github.handovarr.benchmark;

import org.jspecify.annotations.NullMarked;
