/** What it takes to write a rule: read-only facts about a download go in, and a verdict comes out. */
@NullMarked
package io.github.handovarr.job;

import org.jspecify.annotations.NullMarked;
