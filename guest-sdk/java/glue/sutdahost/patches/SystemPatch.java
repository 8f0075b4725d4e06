package sutdahost.patches;

import java.util.Map;
import java.util.Objects;
import sutdahost.glue.Environment;
import sutdahost.glue.Machine;

final class SystemPatch {
    private SystemPatch() { }

    static void exit(int status) {
        Machine.exit(status);
    }

    static String getenv(String name) {
        return Environment.variables().get(Objects.requireNonNull(name));
    }

    static Map<String, String> getenv() {
        return Environment.variables();
    }
}
