/** Notifications: what is news, and how each service wants to be told. */
@NullMarked
package io.github.handovarr.monitoring.notification;

import org.jspecify.annotations.NullMarked;
