package sutdahost.glue;

import org.teavm.interop.Import;
import org.teavm.interop.Unmanaged;

/** What runtime/machine.c and the C library offer. */
@Unmanaged
public final class Machine {
    private Machine() { }

    @Import(name = "java_random")
    public static native double random();

    @Import(name = "java_sleep")
    public static native void sleep(long millis);

    @Import(name = "exit")
    public static native void exit(int status);

    @Import(name = "rint")
    public static native double rint(double number);

    @Import(name = "cbrt")
    public static native double cbrt(double number);

    @Import(name = "log10")
    public static native double log10(double number);

    @Import(name = "log1p")
    public static native double log1p(double number);

    @Import(name = "expm1")
    public static native double expm1(double number);

    @Import(name = "sinh")
    public static native double sinh(double number);

    @Import(name = "cosh")
    public static native double cosh(double number);

    @Import(name = "tanh")
    public static native double tanh(double number);

    @Import(name = "hypot")
    public static native double hypot(double x, double y);
}
