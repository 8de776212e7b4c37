/** Runs the packaged runner against the sandbox, and tells the story of a handoff. */
@NullMarked
package io.github.handovarr.demo;

import org.jspecify.annotations.NullMarked;
