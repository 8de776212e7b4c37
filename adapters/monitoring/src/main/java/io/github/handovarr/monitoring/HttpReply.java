package io.github.handovarr.monitoring;

import java.io.IOException;
import java.io.Writer;

/** What the web server answers. Its body is written straight to the client, so that it is never in memory whole. */
record HttpReply(int status, String type, Body body) {
    interface Body {
        void writeTo(Writer out) throws IOException;
    }

    static HttpReply text(int status, String line) {
        return new HttpReply(status, "text/plain; charset=utf-8", out -> out.write(line + "\n"));
    }
}
