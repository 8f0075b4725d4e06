package sutdahost.compiler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.teavm.backend.c.generate.CNameProvider;
import org.teavm.model.MethodReference;

/** Gives each method's function its name in Java, such as Bot.search, for profiles and faults. */
final class FunctionNames extends CNameProvider {
    private static final Pattern DECLARATION =
            Pattern.compile("^(extern [^(\\n]* (meth_\\w+)\\(.*\\));$", Pattern.MULTILINE);

    /** Call it once TeaVM has written the C. It also tells clang which functions must stay whole. */
    void labelDeclarations(Path folder, Predicate<MethodReference> staysWhole) throws IOException {
        Map<String, MethodReference> methods = new HashMap<>();
        methodNames.forEach((method, nameInC) -> methods.put(nameInC, method));
        Map<String, Long> namesakes = methods.values().stream()
                .collect(Collectors.groupingBy(FunctionNames::plainName, Collectors.counting()));
        Set<String> taken = new HashSet<>();
        for (Path header : headersIn(folder)) {
            String labelled = DECLARATION.matcher(Files.readString(header)).replaceAll(found -> {
                MethodReference method = methods.get(found.group(2));
                String name = plainName(method);
                if (namesakes.get(name) > 1) name += Problems.parameters(method);
                // A bridge method differs from its target only in what it returns.
                while (!taken.add(name)) name += "'";
                String attribute = staysWhole.test(method) ? " __attribute__((noinline))" : "";
                return Matcher.quoteReplacement(
                        found.group(1) + " __asm__(\"" + name + "\")" + attribute + ";");
            });
            Files.writeString(header, labelled);
        }
    }

    private static String plainName(MethodReference method) {
        return method.getClassName() + "." + method.getName();
    }

    private static List<Path> headersIn(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(path -> path.toString().endsWith(".h")).sorted().toList();
        }
    }
}
