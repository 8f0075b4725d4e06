package sutdahost.compiler;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** From sources to class files. */
final class Javac {
    /** The newest release whose class files TeaVM reads. */
    private static final int NEWEST_RELEASE = 25;

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager manager =
            compiler.getStandardFileManager(null, null, new AnyEncoding());
    private final Path work;
    private final List<Path> files;

    /** The first of the files is the main one. */
    Javac(Path work, Path strategy, List<Path> files) throws IOException {
        this.work = work;
        this.files = files;
        manager.setLocationFromPaths(
                StandardLocation.CLASS_OUTPUT, List.of(Files.createDirectories(classes())));

        // Strategy's members are package-private, so it must be in the bot's own package.
        String name = packageOf(files.get(0));
        Path supplied = work.resolve("supplied");
        Path folder = Files.createDirectories(supplied.resolve(name.replace('.', '/')));
        String declaration = name.isEmpty() ? "" : "package " + name + "; ";
        Files.writeString(folder.resolve("Strategy.java"), declaration + Files.readString(strategy));

        Path root = files.get(0).resolveSibling(".");
        for (String part : name.split("\\.")) {
            if (!part.isEmpty()) root = root.resolve("..");
        }
        root = root.normalize().toString().isEmpty() ? Path.of(".") : root.normalize();
        manager.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of(root, supplied));
    }

    Path classes() {
        return work.resolve("classes");
    }

    /** Returns the classes of the main file. */
    List<AuthorsClass> compileAuthors() throws IOException, Refusal {
        List<Path> sources = files.subList(0, 1);
        try {
            compile(sources);
        } catch (Refusal refusal) {
            // javac finds a class by itself only in the file of the same name.
            if (files.size() == 1) throw refusal;
            sources = files;
            compile(sources);
        }
        return classesOfFirst(sources);
    }

    void compileEntry(Entry entry) throws IOException, Refusal {
        List<Path> classPath = new ArrayList<>(List.of(classes()));
        manager.getLocationAsPaths(StandardLocation.CLASS_PATH).forEach(classPath::add);
        manager.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
        manager.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
        compile(List.of(Files.writeString(work.resolve(Entry.NAME + ".java"), entry.source())));
    }

    private void compile(List<Path> sources) throws Refusal {
        StringWriter messages = new StringWriter();
        if (!task(sources, messages).call()) throw new Refusal(messages.toString());
        System.err.print(messages);
    }

    private List<AuthorsClass> classesOfFirst(List<Path> sources) throws IOException {
        JavacTask task = task(sources, Writer.nullWriter());
        var main = task.parse().iterator().next();
        task.analyze();
        var trees = Trees.instance(task);
        List<AuthorsClass> found = new ArrayList<>();
        for (var declaration : main.getTypeDecls()) {
            Element element = trees.getElement(trees.getPath(main, declaration));
            if (element instanceof TypeElement type) describe(type, task, found);
        }
        return found;
    }

    private static void describe(TypeElement type, JavacTask task, List<AuthorsClass> found) {
        found.add(AuthorsClass.of(type, task.getElements(), task.getTypes()));
        for (TypeElement inner : ElementFilter.typesIn(type.getEnclosedElements())) {
            describe(inner, task, found);
        }
    }

    private String packageOf(Path file) throws IOException {
        var unit = task(List.of(file), Writer.nullWriter()).parse().iterator().next();
        ExpressionTree name = unit.getPackageName();
        boolean isName = name != null && SourceVersion.isName(name.toString());
        return isName ? name.toString() : "";
    }

    private JavacTask task(List<Path> sources, Writer messages) {
        List<String> options = new ArrayList<>(List.of("-proc:none", "-Xlint:none", "-g"));
        if (Runtime.version().feature() > NEWEST_RELEASE) {
            options.addAll(List.of("-source", "" + NEWEST_RELEASE, "-target", "" + NEWEST_RELEASE));
        }
        var units = manager.getJavaFileObjectsFromPaths(sources);
        return (JavacTask) compiler.getTask(messages, manager, null, options, null, units);
    }
}
