package sutdahost.glue;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.DecimalFormatSymbols;
import java.util.IllegalFormatConversionException;
import java.util.Locale;

/** Formats %f and %e. The flags are those of TeaVM's Formatter. */
public record Decimals(Locale locale, int flags, int width, int precision) {
    private static final int PLUS = 8;
    private static final int SPACE = 16;
    private static final int ZEROS = 32;
    private static final int GROUPS = 64;
    private static final int PARENTHESES = 128;

    public String format(char conversion, Object value) {
        BigDecimal exact;
        boolean isNegative;
        if (value instanceof BigDecimal decimal) {
            exact = decimal;
            isNegative = decimal.signum() < 0;
        } else if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            if (Double.isNaN(number)) return "NaN";
            isNegative = Double.doubleToLongBits(number) < 0;
            if (Double.isInfinite(number)) return signed("Infinity", isNegative);
            exact = new BigDecimal(Double.toString(number));
        } else if (value == null) {
            return "null";
        } else {
            throw new IllegalFormatConversionException(conversion, value.getClass());
        }
        String digits = conversion == 'e' ? scientific(exact.abs()) : plain(exact.abs());
        int missing = has(ZEROS) ? width - signed(digits, isNegative).length() : 0;
        return signed("0".repeat(Math.max(0, missing)) + digits, isNegative);
    }

    private String plain(BigDecimal number) {
        DecimalFormatSymbols symbols = new DecimalFormatSymbols(locale == null ? Locale.US : locale);
        String all = number.setScale(precision, RoundingMode.HALF_UP).unscaledValue().toString();
        StringBuilder text = new StringBuilder("0".repeat(Math.max(0, precision + 1 - all.length())) + all);
        int point = text.length() - precision;
        if (precision > 0) text.insert(point, symbols.getDecimalSeparator());
        for (int at = point - 3; has(GROUPS) && at > 0; at -= 3) {
            text.insert(at, symbols.getGroupingSeparator());
        }
        return text.toString();
    }

    private String scientific(BigDecimal number) {
        BigDecimal rounded = number.round(new MathContext(precision + 1, RoundingMode.HALF_UP));
        int exponent = number.signum() == 0 ? 0 : rounded.precision() - rounded.scale() - 1;
        String start = (exponent < 0 ? "e-" : "e+") + (Math.abs(exponent) < 10 ? "0" : "");
        return plain(rounded.scaleByPowerOfTen(-exponent)) + start + Math.abs(exponent);
    }

    private String signed(String digits, boolean isNegative) {
        if (isNegative) return has(PARENTHESES) ? "(" + digits + ")" : "-" + digits;
        return has(PLUS) ? "+" + digits : has(SPACE) ? " " + digits : digits;
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }
}
