/** Ids, what the services showed, and the writes that can be sent to them. */
@NullMarked
package io.github.handovarr.model;

import org.jspecify.annotations.NullMarked;
