package sutdahost.glue;

import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.teavm.interop.Address;
import org.teavm.interop.Import;
import org.teavm.interop.Unmanaged;

/** The bot's parameters, by way of runtime/environment.c. */
public final class Environment {
    private static Map<String, String> variables;

    private Environment() { }

    public static Map<String, String> variables() {
        if (variables == null) variables = Collections.unmodifiableMap(read());
        return variables;
    }

    /** NaN unless all of the text is a number. */
    public static double number(String text) {
        return parseNumber(Address.ofData(Abi.utf8(text + "\0")));
    }

    private static Map<String, String> read() {
        Map<String, String> found = new LinkedHashMap<>();
        for (int index = 0; entryLength(index) >= 0; index++) {
            byte[] bytes = new byte[entryLength(index)];
            copyEntry(index, Address.ofData(bytes));
            String entry = new String(bytes, StandardCharsets.UTF_8);
            int equals = entry.indexOf('=');
            found.put(entry.substring(0, equals), entry.substring(equals + 1));
        }
        return found;
    }

    @Import(name = "java_environment_length")
    @Unmanaged
    private static native int entryLength(int index);

    @Import(name = "java_environment_copy")
    @Unmanaged
    private static native void copyEntry(int index, Address room);

    @Import(name = "java_parse_number")
    @Unmanaged
    private static native double parseNumber(Address text);
}
