package sutdahost.patches;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;

final class PatternPatch {
    private PatternPatch() { }

    private native Matcher matcher(CharSequence text);

    /** In TeaVM's, an empty match at the start gives an empty part. */
    public String[] split(CharSequence text, int limit) {
        List<String> parts = new ArrayList<>();
        Matcher matcher = matcher(text);
        int start = 0;
        while ((limit <= 0 || parts.size() < limit - 1) && matcher.find()) {
            if (matcher.end() == 0) continue;
            parts.add(text.subSequence(start, matcher.start()).toString());
            start = matcher.end();
        }
        parts.add(text.subSequence(start, text.length()).toString());
        while (limit == 0 && start > 0 && !parts.isEmpty() && parts.get(parts.size() - 1).isEmpty()) {
            parts.remove(parts.size() - 1);
        }
        return parts.toArray(new String[0]);
    }
}
