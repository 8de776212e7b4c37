/** The questions that {@code init} asks, and the requests that test the answers. */
@NullMarked
package io.github.handovarr.setup;

import org.jspecify.annotations.NullMarked;
