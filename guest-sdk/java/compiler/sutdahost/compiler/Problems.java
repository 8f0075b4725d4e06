package sutdahost.compiler;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import org.teavm.callgraph.CallGraph;
import org.teavm.callgraph.CallGraphNode;
import org.teavm.callgraph.CallSite;
import org.teavm.diagnostics.DefaultProblemTextConsumer;
import org.teavm.diagnostics.Problem;
import org.teavm.model.CallLocation;
import org.teavm.model.MethodReference;
import org.teavm.model.TextLocation;
import org.teavm.model.ValueType;

/** Tells of TeaVM's problems at the line of the author's own code that leads to each. */
record Problems(CallGraph graph, Path classes) {
    private static final int SHOWN = 20;

    /** A library method is named if the problem lies inside it. */
    private record Place(TextLocation line, MethodReference library) { }

    void refuseAny(List<Problem> problems) throws Refusal {
        // One call into the library can have dozens of problems, of which one will do.
        Map<String, String> errors = new LinkedHashMap<>();
        for (Problem problem : problems) {
            Place place = place(problem.getLocation());
            TextLocation at = place.line();
            String start = at == null || at.isEmpty() ? "" : at.getFileName() + ":" + at.getLine() + ": ";
            start += "error: ";
            if (place.library() == null) {
                errors.put(start + text(problem), "");
            } else {
                errors.putIfAbsent(start + name(place.library()) + " cannot be used: ", text(problem));
            }
        }
        if (errors.isEmpty()) return;
        throw new Refusal(errors.entrySet().stream().limit(SHOWN)
                .map(error -> error.getKey() + error.getValue()).collect(Collectors.joining("\n")));
    }

    private static String text(Problem problem) {
        if (problem.getText().contains("was not found") && problem.getParams().length > 0) {
            Object missing = problem.getParams()[0];
            return (missing instanceof MethodReference method ? name(method) : missing)
                    + " is not in the Java library that bots have";
        }
        DefaultProblemTextConsumer text = new DefaultProblemTextConsumer();
        problem.render(text);
        // Parts of TeaVM's library are written for a browser.
        boolean needsBrowser = text.getText().contains("org.teavm.jso.");
        return needsBrowser ? "it is not in the Java library that bots have" : text.getText();
    }

    private static String name(MethodReference method) {
        if (method.getName().equals("<clinit>")) return method.getClassName();
        String name = method.getName().equals("<init>") ? "" : "." + method.getName();
        return method.getClassName() + name + parameters(method);
    }

    /** Such as "(int, String[])". */
    static String parameters(MethodReference method) {
        return Arrays.stream(method.getParameterTypes())
                .map(Problems::name).collect(Collectors.joining(", ", "(", ")"));
    }

    private static String name(ValueType type) {
        if (type instanceof ValueType.Array array) return name(array.getItemType()) + "[]";
        if (type instanceof ValueType.Object object) return object.getClassName().replaceAll(".*[.$]", "");
        String kind = ((ValueType.Primitive) type).getKind().name().toLowerCase(Locale.ROOT);
        return kind.replace("integer", "int").replace("character", "char");
    }

    private Place place(CallLocation location) {
        if (location == null || location.getMethod() == null) return new Place(null, null);
        if (isAuthors(location.getMethod())) return new Place(location.getSourceLocation(), null);
        Queue<CallGraphNode> waiting = new ArrayDeque<>();
        Set<CallGraphNode> seen = new HashSet<>();
        for (var node = graph.getNode(location.getMethod()); node != null; node = waiting.poll()) {
            for (CallSite site : node.getCallerCallSites()) {
                for (CallGraphNode caller : site.getCallers()) {
                    if (isAuthors(caller.getMethod())) {
                        var line = site.getLocations(caller).stream().findFirst().orElse(null);
                        return new Place(line, node.getMethod());
                    }
                    if (seen.add(caller)) waiting.add(caller);
                }
            }
        }
        return new Place(null, null);
    }

    private boolean isAuthors(MethodReference method) {
        return Files.exists(classes.resolve(method.getClassName().replace('.', '/') + ".class"));
    }
}
