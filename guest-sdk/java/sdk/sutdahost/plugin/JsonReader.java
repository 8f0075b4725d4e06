package sutdahost.plugin;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads JSON that the host has checked, as maps, lists, strings, longs, doubles and booleans. */
final class JsonReader {
    private static final int LONGEST_LONG = 18;

    private final String text;
    private int at;

    JsonReader(String text) {
        this.text = text;
    }

    Object value() {
        char first = peek();
        if (first == '{') return object();
        if (first == '[') return array();
        if (first == '"') return string();
        int start = at;
        while (at < text.length() && ",]} \n\r\t".indexOf(text.charAt(at)) < 0) at++;
        if (first == 'n') return null;
        if (first == 't' || first == 'f') return first == 't';
        return number(text.substring(start, at));
    }

    private static Object number(String word) {
        boolean isWhole = word.indexOf('.') < 0 && word.indexOf('e') < 0 && word.indexOf('E') < 0;
        if (isWhole && word.length() <= LONGEST_LONG) return Long.parseLong(word);
        return Double.parseDouble(word);
    }

    private Map<String, Object> object() {
        Map<String, Object> members = new LinkedHashMap<>();
        at++;
        while (hasMember()) {
            String key = string();
            peek();
            at++;
            members.put(key, value());
        }
        return members;
    }

    private List<Object> array() {
        List<Object> items = new ArrayList<>();
        at++;
        while (hasMember()) items.add(value());
        return items;
    }

    /** Steps to the next member, or past the closing bracket. */
    private boolean hasMember() {
        if (peek() == ',') at++;
        boolean isEnd = peek() == ']' || peek() == '}';
        if (isEnd) at++;
        return !isEnd;
    }

    private String string() {
        StringBuilder string = new StringBuilder();
        at++;
        for (char next = text.charAt(at++); next != '"'; next = text.charAt(at++)) {
            string.append(next == '\\' ? escaped() : next);
        }
        return string.toString();
    }

    private char escaped() {
        char letter = text.charAt(at++);
        if (letter == 'u') {
            at += 4;
            return (char) Integer.parseInt(text.substring(at - 4, at), 16);
        }
        int control = "bfnrt".indexOf(letter);
        return control < 0 ? letter : "\b\f\n\r\t".charAt(control);
    }

    /** The next character that is not white space. */
    private char peek() {
        while (text.charAt(at) <= ' ') at++;
        return text.charAt(at);
    }
}
