package sutdahost.plugin;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Writes a move as JSON. */
final class JsonWriter {
    private final StringBuilder out = new StringBuilder();

    StringBuilder value(Object value) {
        if (value == null || value instanceof Number || value instanceof Boolean || value instanceof Json) {
            return out.append(value);
        }
        if (value instanceof CharSequence || value instanceof Character || value instanceof Enum) {
            return string(value.toString());
        }
        if (value instanceof Map<?, ?> members) return object(members);
        if (value instanceof Collection<?> items) return array(items);
        if (value instanceof Object[] items) return array(Arrays.asList(items));
        return array(boxed(value));
    }

    private static List<Object> boxed(Object array) {
        List<Object> items = new ArrayList<>();
        if (array instanceof int[] numbers) {
            for (int number : numbers) items.add(number);
        } else if (array instanceof long[] numbers) {
            for (long number : numbers) items.add(number);
        } else if (array instanceof double[] numbers) {
            for (double number : numbers) items.add(number);
        } else if (array instanceof boolean[] truths) {
            for (boolean truth : truths) items.add(truth);
        } else {
            throw new IllegalArgumentException(
                    "JSON cannot hold a " + array.getClass().getName() + "; use a Map or a List");
        }
        return items;
    }

    private StringBuilder array(Collection<?> items) {
        String separator = "";
        out.append('[');
        for (Object item : items) {
            out.append(separator);
            value(item);
            separator = ",";
        }
        return out.append(']');
    }

    private StringBuilder object(Map<?, ?> members) {
        String separator = "";
        out.append('{');
        for (Map.Entry<?, ?> member : members.entrySet()) {
            out.append(separator);
            string(String.valueOf(member.getKey())).append(':');
            value(member.getValue());
            separator = ",";
        }
        return out.append('}');
    }

    private StringBuilder string(String text) {
        out.append('"');
        for (char next : text.toCharArray()) {
            if (next < ' ') {
                out.append(next < 0x10 ? "\\u000" : "\\u00").append(Integer.toHexString(next));
            } else {
                out.append(next == '"' || next == '\\' ? "\\" : "").append(next);
            }
        }
        return out.append('"');
    }
}
