package sutdahost.compiler;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.teavm.callgraph.CallGraph;
import org.teavm.tooling.EmptyTeaVMToolLog;
import org.teavm.tooling.TeaVMTargetType;
import org.teavm.tooling.TeaVMTool;
import org.teavm.tooling.TeaVMToolException;
import org.teavm.vm.TeaVMOptimizationLevel;

/** From class files to C, with TeaVM. */
record Translator(Path classes) {
    void translate(Entry entry, Path output) throws IOException, TeaVMToolException, Refusal {
        TeaVMTool tool = new TeaVMTool();
        tool.setLog(new EmptyTeaVMToolLog());
        tool.setTargetType(TeaVMTargetType.C);
        tool.setTargetDirectory(output.toFile());
        tool.setMainClass(entry.className());
        tool.setEntryPointName("java_main");
        tool.setOptimizationLevel(TeaVMOptimizationLevel.FULL);
        tool.setObfuscated(false);
        tool.setShortFileNames(true);
        tool.setAssertionsRemoved(true);
        tool.getTransformers().addAll(List.of(Patcher.class.getName(), Checker.class.getName()));
        URL[] own = {classes.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(own, getClass().getClassLoader())) {
            tool.setClassLoader(loader);
            tool.generate();
        }

        CallGraph graph = tool.getDependencyInfo().getCallGraph();
        new Problems(graph, classes).refuseAny(tool.getProblemProvider().getSevereProblems());

        // Otherwise it would undo what runtime/include/prelude.h does.
        Path header = output.resolve("arrayclass_gen.h");
        Files.writeString(header, "#pragma once\n" + Files.readString(header));
    }
}
