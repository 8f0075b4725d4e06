package sutdahost.compiler;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;

/** Reads a source as any editor may have saved it. It relies on javac passing a whole file. */
final class AnyEncoding extends Charset {
    private static final String[] TRIED = {"UTF-8", "x-windows-949", "windows-1252"};

    AnyEncoding() {
        super("any", null);
    }

    private static CharBuffer text(ByteBuffer bytes) {
        if (bytes.remaining() >= 2) {
            int start = Short.toUnsignedInt(bytes.getShort(bytes.position()));
            if (start == 0xFFFE || (start & 0xFF) == 0) return StandardCharsets.UTF_16LE.decode(bytes);
            if (start == 0xFEFF || start >> 8 == 0) return StandardCharsets.UTF_16BE.decode(bytes);
        }
        for (String name : TRIED) {
            try {
                return Charset.forName(name).newDecoder().decode(bytes.duplicate());
            } catch (CharacterCodingException | IllegalArgumentException notThisOne) {
                continue;
            }
        }
        return StandardCharsets.ISO_8859_1.decode(bytes);
    }

    @Override
    public CharsetDecoder newDecoder() {
        // No encoding has more characters than bytes, so this much room always does.
        return new CharsetDecoder(this, 2, 2) {
            @Override
            protected CoderResult decodeLoop(ByteBuffer in, CharBuffer out) {
                CharBuffer text = text(in.duplicate());
                if (text.hasRemaining() && text.charAt(0) == '\uFEFF') text.get();
                if (text.remaining() > out.remaining()) return CoderResult.OVERFLOW;
                in.position(in.limit());
                out.put(text);
                return CoderResult.UNDERFLOW;
            }
        };
    }

    @Override
    public CharsetEncoder newEncoder() {
        return StandardCharsets.UTF_8.newEncoder();
    }

    @Override
    public boolean contains(Charset other) {
        return true;
    }
}
