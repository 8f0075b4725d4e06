package sutdahost;

/** A name that the bot has asked for. Its text is fetched and parsed only once. */
final class Parameter {
    private static final String OUT_OF_RANGE = "out of range";

    /** A bot has few parameters, so a chain costs less fuel than a map. */
    private static Parameter latest;

    private final Parameter earlier;
    private final String name;
    private final String text;
    /** NaN if the text is no number. */
    private final double real;
    /** Null if it does not fit a long. */
    private final Long whole;

    private Parameter(String name, Parameter earlier) {
        this.earlier = earlier;
        this.name = name;
        text = System.getenv(name);
        real = text != null && hasOnly(text, "0123456789+-.eE") ? parse(text) : Double.NaN;
        whole = Double.isNaN(real) ? null : nearestWhole(text, real);
    }

    /** Null if it was not given. */
    static Parameter named(String name) {
        Parameter known = latest;
        while (known != null && !known.name.equals(name)) known = known.earlier;
        if (known == null) {
            known = new Parameter(name, latest);
            latest = known;
        }
        return known.text == null ? null : known;
    }

    String text() {
        return text;
    }

    double real(double most) {
        if (Double.isNaN(real)) refuse("not a number");
        if (Math.abs(real) > most) refuse(OUT_OF_RANGE);
        return real;
    }

    long whole(long least, long most) {
        if (Double.isNaN(real)) refuse("not a number");
        if (whole == null || whole < least || whole > most) refuse(OUT_OF_RANGE);
        return whole;
    }

    boolean isTrue() {
        if (spells("true") || spells("1")) return true;
        if (!spells("false") && !spells("0")) refuse("not true or false");
        return false;
    }

    /** In any case. equalsIgnoreCase would bring Unicode's tables into the bot. */
    private boolean spells(String word) {
        if (text.length() != word.length()) return false;
        for (int at = 0; at < word.length(); at++) {
            char given = text.charAt(at);
            if ((given >= 'A' && given <= 'Z' ? given - 'A' + 'a' : given) != word.charAt(at)) return false;
        }
        return true;
    }

    private void refuse(String problem) {
        crash("the parameter " + name + " is \"" + text + "\", which is " + problem);
    }

    /** In the arena it ends the game. */
    private static void crash(String message) {
        throw new IllegalArgumentException(message);
    }

    private static boolean hasOnly(String text, String characters) {
        for (int at = 0; at < text.length(); at++) {
            if (characters.indexOf(text.charAt(at)) < 0) return false;
        }
        return true;
    }

    private static double parse(String text) {
        try {
            return Double.parseDouble(text);
        } catch (NumberFormatException notANumber) {
            return Double.NaN;
        }
    }

    /** Exact even where a double is not. A half goes away from zero, as in the other SDKs. */
    private static Long nearestWhole(String text, double real) {
        if (hasOnly(text, "0123456789+-")) {
            try {
                return Long.parseLong(text);
            } catch (NumberFormatException tooLarge) {
                return null;
            }
        }
        if (real < -0x1p63 || real >= 0x1p63) return null;
        long truncated = (long) real;
        return Math.abs(real - truncated) < 0.5 ? truncated : truncated + (real < 0 ? -1 : 1);
    }
}
