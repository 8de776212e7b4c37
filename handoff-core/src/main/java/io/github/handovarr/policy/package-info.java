/** What the user asked for. */
@NullMarked
package io.github.handovarr.policy;

import org.jspecify.annotations.NullMarked;
