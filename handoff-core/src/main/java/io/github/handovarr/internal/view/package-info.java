/** The snapshot joined with the ledger. Every stage of a pass reads it, and none changes it. */
@NullMarked
package io.github.handovarr.internal.view;

import org.jspecify.annotations.NullMarked;
