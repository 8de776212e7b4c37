/** Handovarr as a library. The docs quote the parts between the snippet marks, and a test holds them to it. */
@NullMarked
package io.github.handovarr.embedding;

import org.jspecify.annotations.NullMarked;
