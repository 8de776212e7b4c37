package io.github.handovarr.qbit;

import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.QbitVersion;
import io.github.handovarr.sandbox.SandboxQbit;
import org.junit.jupiter.api.Nested;

/** The contract, against every supported version of the sandbox's qBittorrent. */
class SandboxClientTest {
    abstract static class Playing extends QbitClientContract {
        private final QbitVersion version;

        Playing(QbitVersion version) {
            this.version = version;
        }

        @Override
        Qbit start() {
            return SandboxQbit.start(version);
        }
    }

    @Nested
    class V4_5 extends Playing {
        V4_5() {
            super(QbitVersion.V4_5);
        }
    }

    @Nested
    class V4_6 extends Playing {
        V4_6() {
            super(QbitVersion.V4_6);
        }
    }

    @Nested
    class V5_0 extends Playing {
        V5_0() {
            super(QbitVersion.V5_0);
        }
    }

    @Nested
    class V5_1 extends Playing {
        V5_1() {
            super(QbitVersion.V5_1);
        }
    }

    @Nested
    class V5_2 extends Playing {
        V5_2() {
            super(QbitVersion.V5_2);
        }
    }
}
