package sutdahost.patches;

import java.io.IOException;
import java.util.Locale;
import sutdahost.glue.Decimals;

/** TeaVM lacks %n and %e, lets %% use up an argument, and rounds and cuts %f wrongly. */
final class FormatPatch {
    private Appendable out;
    private Locale locale;
    private Object[] args;
    private int argumentIndex;
    private String format;
    private int index;
    private int flags;
    private int width;
    private int precision;

    private FormatPatch() { }

    private native void originalFormatValue(char conversion) throws IOException;

    private native void formatGivenString(boolean isUpperCase, String text) throws IOException;

    private native void originalConfigureFormat();

    void configureFormat() {
        char conversion = format.charAt(index - 1);
        if (conversion != 'n' && conversion != '%') originalConfigureFormat();
    }

    void formatValue(char conversion) throws IOException {
        if (conversion == 'n' || conversion == '%') {
            out.append(conversion == 'n' ? '\n' : '%');
        } else if (conversion == 'e' || conversion == 'E') {
            formatFloat('e', conversion == 'E');
        } else {
            originalFormatValue(conversion);
        }
    }

    void formatFloat(char conversion, boolean isUpperCase) throws IOException {
        Decimals decimals = new Decimals(locale, flags, width, precision < 0 ? 6 : precision);
        precision = -1;
        formatGivenString(isUpperCase, decimals.format(conversion, args[argumentIndex]));
    }
}
