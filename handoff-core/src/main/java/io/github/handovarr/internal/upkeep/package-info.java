/** What keeps the ledger true and small, the attention list, and the search jobs. */
@NullMarked
package io.github.handovarr.internal.upkeep;

import org.jspecify.annotations.NullMarked;
