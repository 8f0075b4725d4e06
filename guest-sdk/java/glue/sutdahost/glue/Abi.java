package sutdahost.glue;

import java.nio.charset.StandardCharsets;
import org.teavm.interop.Address;
import org.teavm.interop.Import;
import org.teavm.interop.Unmanaged;

/** Calls into the host, by way of runtime/host.c. */
public final class Abi {
    private static final int CRASH = 0;
    private static final int ILLEGAL_MOVE = 1;

    private Abi() { }

    public static void log(String text) {
        byte[] bytes = utf8(text);
        log(Address.ofData(bytes), bytes.length);
    }

    @Import(name = "java_log")
    @Unmanaged
    private static native void log(Address text, int length);

    @Import(name = "abi_fuel_left")
    @Unmanaged
    public static native long fuelLeft();

    /** Gives up the game. The hook should then return any value. */
    public static void illegalMove(String why) {
        byte[] bytes = utf8(why);
        fail(ILLEGAL_MOVE, Address.ofData(bytes), bytes.length, 0);
    }

    /** Does not return. A line of 0 stands for none. */
    public static void crash(String message, int line) {
        byte[] bytes = utf8(message);
        fail(CRASH, Address.ofData(bytes), bytes.length, line);
    }

    @Import(name = "java_fail")
    @Unmanaged
    private static native void fail(int kind, Address message, int length, int line);

    /** Runs after the author's code in every hook. */
    @Import(name = "java_hook_done")
    @Unmanaged
    public static native void hookDone();

    /** Where the host will find a result of two numbers. */
    @Import(name = "java_pair")
    @Unmanaged
    public static native Address pair(int first, int second);

    @Import(name = "free")
    @Unmanaged
    static native void free(Address room);

    static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
