/** Shows what the core decided: on a terminal, as JSON, in the log, on a page, as metrics and through a webhook. */
@NullMarked
package io.github.handovarr.monitoring;

import org.jspecify.annotations.NullMarked;
