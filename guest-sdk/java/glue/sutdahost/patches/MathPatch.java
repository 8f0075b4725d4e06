package sutdahost.patches;

import sutdahost.glue.Machine;

/** TeaVM's versions round ties wrongly, lose small numbers, or overflow on large ones. */
final class MathPatch {
    private MathPatch() { }

    /** TeaVM's has 31 bits, and is seeded from a calendar that is the same in every game. */
    static double random() {
        return Machine.random();
    }

    static long round(double number) {
        double below = Math.floor(number);
        return (long) (number - below >= 0.5 ? below + 1 : below);
    }

    static int round(float number) {
        double below = Math.floor(number);
        return (int) (number - below >= 0.5 ? below + 1 : below);
    }

    static double rint(double number) {
        return Machine.rint(number);
    }

    static double cbrt(double number) {
        return Machine.cbrt(number);
    }

    static double log10(double number) {
        return Machine.log10(number);
    }

    static double log1p(double number) {
        return Machine.log1p(number);
    }

    static double expm1(double number) {
        return Machine.expm1(number);
    }

    static double sinh(double number) {
        return Machine.sinh(number);
    }

    static double cosh(double number) {
        return Machine.cosh(number);
    }

    static double tanh(double number) {
        return Machine.tanh(number);
    }

    static double hypot(double x, double y) {
        return Machine.hypot(x, y);
    }
}
