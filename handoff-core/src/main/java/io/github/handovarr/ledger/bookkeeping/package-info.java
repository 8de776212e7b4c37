/** What the ledger holds only for the core's own use. A store saves it by reflection, and it is no part of the API. */
@NullMarked
package io.github.handovarr.ledger.bookkeeping;

import org.jspecify.annotations.NullMarked;
