/** The command line. It wires the other packages together, and decides nothing. */
@NullMarked
package io.github.handovarr.runner.cli;

import org.jspecify.annotations.NullMarked;
