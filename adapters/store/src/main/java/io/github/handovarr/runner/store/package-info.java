/** The ledger in a SQLite file. */
@NullMarked
package io.github.handovarr.runner.store;

import org.jspecify.annotations.NullMarked;
