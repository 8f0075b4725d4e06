package sutdahost.plugin;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A view, or a part of one. Each {@code as} method throws for a value of another type. */
public final class Json {
    private final Object value;

    private Json(Object value) {
        this.value = value;
    }

    /** Reads valid JSON, as a unit test would. */
    public static Json parse(String text) {
        return new Json(new JsonReader(text).value());
    }

    /** The JSON of anything that {@link PluginBot#act} may return. */
    public static String write(Object value) {
        return new JsonWriter().value(value).toString();
    }

    /** A member of an object, or a null if it is not there. */
    public Json get(String key) {
        return new Json(value instanceof Map<?, ?> object ? object.get(key) : null);
    }

    /** A member of an array, or a null if it is not there. */
    public Json get(int index) {
        boolean isThere = index >= 0 && index < size();
        return new Json(isThere && value instanceof List<?> array ? array.get(index) : null);
    }

    /** How many members an array or an object has. For anything else it is 0. */
    public int size() {
        if (value instanceof List<?> array) return array.size();
        return value instanceof Map<?, ?> object ? object.size() : 0;
    }

    /** The names in an object. */
    public List<String> keys() {
        if (!(value instanceof Map<?, ?> object)) throw mismatch("an object");
        List<String> keys = new ArrayList<>();
        for (Object key : object.keySet()) keys.add((String) key);
        return keys;
    }

    public boolean isNull() {
        return value == null;
    }

    public boolean asBoolean() {
        if (value instanceof Boolean truth) return truth;
        throw mismatch("true or false");
    }

    public int asInt() {
        double number = asDouble();
        if (number != (int) number) throw mismatch("an int");
        return (int) number;
    }

    public long asLong() {
        if (value instanceof Long number) return number;
        return asInt();
    }

    public double asDouble() {
        if (value instanceof Number number) return number.doubleValue();
        throw mismatch("a number");
    }

    public String asString() {
        if (value instanceof String text) return text;
        throw mismatch("a string");
    }

    public List<Json> asList() {
        if (!(value instanceof List<?> array)) throw mismatch("an array");
        List<Json> items = new ArrayList<>();
        for (Object item : array) items.add(new Json(item));
        return items;
    }

    public int[] asInts() {
        List<Json> items = asList();
        int[] numbers = new int[items.size()];
        for (int index = 0; index < numbers.length; index++) numbers[index] = items.get(index).asInt();
        return numbers;
    }

    /** This part as JSON. */
    @Override
    public String toString() {
        return write(value);
    }

    private IllegalStateException mismatch(String wanted) {
        return new IllegalStateException("wanted " + wanted + ", but found " + this);
    }
}
