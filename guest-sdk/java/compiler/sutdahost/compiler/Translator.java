package sutdahost.compiler;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.teavm.callgraph.CallGraph;
import org.teavm.model.MethodReference;
import org.teavm.model.PreOptimizingClassHolderSource;
import org.teavm.model.ReferenceCache;
import org.teavm.model.transformation.AssertionRemoval;
import org.teavm.parsing.ClasspathClassHolderSource;
import org.teavm.parsing.ClasspathResourceProvider;
import org.teavm.vm.DirectoryBuildTarget;
import org.teavm.vm.TeaVM;
import org.teavm.vm.TeaVMBuilder;
import org.teavm.vm.TeaVMOptimizationLevel;

/** From class files to C, with TeaVM. Neither it nor clang may inline the whole methods. */
record Translator(Path classes, Set<MethodReference> wholeMethods) {
    void translate(Entry entry, Path output) throws IOException, Refusal {
        FunctionNames names = new FunctionNames();
        URL[] own = {classes.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(own, getClass().getClassLoader())) {
            TeaVM teavm = teavm(new Target(names, wholeMethods), loader);
            teavm.setEntryPoint(entry.className());
            teavm.setEntryPointName("java_main");
            teavm.build(new DirectoryBuildTarget(Files.createDirectories(output).toFile()), "classes.c");

            CallGraph graph = teavm.getDependencyInfo().getCallGraph();
            new Problems(graph, classes).refuseAny(teavm.getProblemProvider().getSevereProblems());
        }
        names.labelDeclarations(output, wholeMethods::contains);

        // Otherwise it would undo what runtime/include/prelude.h does.
        Path header = output.resolve("arrayclass_gen.h");
        Files.writeString(header, "#pragma once\n" + Files.readString(header));
    }

    private static TeaVM teavm(Target target, ClassLoader loader) {
        var references = new ReferenceCache();
        var resources = new ClasspathResourceProvider(loader);
        var source = new ClasspathClassHolderSource(resources, references, loader);
        TeaVM teavm = new TeaVMBuilder(target)
                .setReferenceCache(references)
                .setClassLoader(loader)
                .setClassSource(new PreOptimizingClassHolderSource(source))
                .setResourceProvider(resources)
                .setObfuscated(false)
                .build();
        teavm.setOptimizationLevel(TeaVMOptimizationLevel.FULL);
        teavm.add(new AssertionRemoval());
        teavm.installPlugins();
        teavm.add(new Patcher());
        teavm.add(new Checker());
        return teavm;
    }
}
