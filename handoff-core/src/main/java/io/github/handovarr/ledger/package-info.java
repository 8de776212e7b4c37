/** What Handovarr remembers between cycles, and the decisions that it explains itself with. */
@NullMarked
package io.github.handovarr.ledger;

import org.jspecify.annotations.NullMarked;
