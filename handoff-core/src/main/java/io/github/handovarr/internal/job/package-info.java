/** The rules of the jobs that come with Handovarr, and the table that pairs each with its guard. */
@NullMarked
package io.github.handovarr.internal.job;

import org.jspecify.annotations.NullMarked;
