package io.github.handovarr.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import java.io.IOException;
import java.io.InputStream;

/**
 * Holds a reply to its limits. What is bound can take many times the reply's size, so the memory that it takes is
 * estimated and limited too. A field that is skipped does not count.
 */
final class LimitedParser extends JsonParserDelegate {
    private static final long MOST_KEPT_BYTES = 128L << 20;
    private static final int CONTAINER_BYTES = 176;
    private static final int VALUE_BYTES = 48;

    /** Makes every parser of a reply a limited one. */
    static final class Factory extends JsonFactory {
        private static final long serialVersionUID = 1L;

        Factory() {
            setStreamReadConstraints(StreamReadConstraints.builder()
                    .maxDocumentLength(256L << 20)
                    .maxStringLength(1 << 20)
                    .maxNameLength(1 << 10)
                    .maxNestingDepth(64)
                    .build());
        }

        @Override
        public JsonParser createParser(InputStream in) throws IOException {
            return new LimitedParser(super.createParser(in));
        }
    }

    private long keptBytes;
    private int tokenBytes;

    private LimitedParser(JsonParser parser) {
        super(parser);
    }

    @Override
    public JsonToken nextToken() throws IOException {
        int nameLength = hasToken(JsonToken.FIELD_NAME) ? currentName().length() : 0;
        JsonToken token = super.nextToken();
        tokenBytes = 0;
        if (token != null && (token.isStructStart() || token.isScalarValue())) {
            tokenBytes = nameLength + (token.isStructStart() ? CONTAINER_BYTES : VALUE_BYTES);
        }
        keep(keptBytes + tokenBytes);
        return token;
    }

    @Override
    public String getText() throws IOException {
        String text = super.getText();
        keep(keptBytes + (long) Character.BYTES * text.length());
        return text;
    }

    @Override
    public JsonParser skipChildren() throws IOException {
        keptBytes -= tokenBytes;
        tokenBytes = 0;
        return super.skipChildren();
    }

    long keptBytes() {
        return keptBytes;
    }

    /** Sets the estimate for all that has been read so far. */
    void keep(long bytes) throws IOException {
        keptBytes = bytes;
        if (bytes > MOST_KEPT_BYTES) {
            throw new Json.Unusable("the reply is over a limit: its entries would take more than 128 MiB of memory");
        }
    }
}
