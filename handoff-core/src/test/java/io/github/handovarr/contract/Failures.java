package io.github.handovarr.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Assertions on how a call to a service fails. */
public final class Failures {
    private Failures() {}

    /** Asserts the kind, and that the word "secret" is not passed on. Returns the message. */
    public static AbstractStringAssert<?> assertFails(Kind kind, ThrowingCallable call) {
        var failure = catchThrowableOfType(ServiceException.class, call);
        assertThat(failure)
                .hasNoCause()
                .extracting(ServiceException::kind)
                .as("%s", failure)
                .isEqualTo(kind);
        return assertThat(failure.getMessage()).doesNotContainIgnoringCase("secret");
    }
}
