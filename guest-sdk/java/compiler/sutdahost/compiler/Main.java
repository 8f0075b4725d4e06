package sutdahost.compiler;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * Turns an author's Java into C. The arguments are the game, the folder to work in, the text of
 * Strategy.java, the main file, and other files that may hold classes which it needs.
 */
public final class Main {
    private Main() { }

    public static void main(String[] arguments) throws IOException {
        Path work = Path.of(arguments[1]);
        List<Path> files = Arrays.stream(arguments).skip(3).map(Path::of).toList();
        try {
            Javac javac = new Javac(work, Path.of(arguments[2]), files);
            Entry entry = Entry.of(arguments[0], javac.compileAuthors(), files.get(0));
            javac.compileEntry(entry);
            var wholeMethods = WholeMethods.in(javac.classes());
            Handlers.simplifyAll(javac.classes());
            new Translator(javac.classes(), wholeMethods).translate(entry, work.resolve("c"));
        } catch (Refusal refusal) {
            System.err.println(refusal.getMessage());
            System.exit(1);
        }
    }
}
