/**
 * The engine. {@code Loop} is a function from a state and one message to the next state and its effects. {@code Driver}
 * is its edge, with the clock, the store and the workers.
 */
@NullMarked
package io.github.handovarr.internal.engine;

import org.jspecify.annotations.NullMarked;
