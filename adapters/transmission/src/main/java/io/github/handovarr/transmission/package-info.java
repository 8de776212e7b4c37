/** A client for Transmission 3 and 4. Start at {@link io.github.handovarr.transmission.TransmissionClient}. */
@NullMarked
package io.github.handovarr.transmission;

import org.jspecify.annotations.NullMarked;
