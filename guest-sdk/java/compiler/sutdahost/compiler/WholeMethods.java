package sutdahost.compiler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.teavm.model.MethodDescriptor;
import org.teavm.model.MethodReference;
import sutdahost.NoInline;

/**
 * Finds the author's methods that must not be inlined: those marked {@link NoInline}, and those with
 * a loop, where fuel goes and a call adds little.
 */
final class WholeMethods {
    private static final String MARK = Type.getDescriptor(NoInline.class);

    private WholeMethods() { }

    /** It must come before {@link Handlers}, whose jumps back are no loops. */
    static Set<MethodReference> in(Path classes) throws IOException {
        Set<MethodReference> found = new HashSet<>();
        try (Stream<Path> paths = Files.walk(classes)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                ClassNode type = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(type, ClassReader.SKIP_FRAMES);
                for (MethodNode method : type.methods) {
                    if (!isMarked(method) && !hasLoop(method.instructions)) continue;
                    var descriptor = MethodDescriptor.parse(method.name + method.desc);
                    found.add(new MethodReference(type.name.replace('/', '.'), descriptor));
                }
            }
        }
        return found;
    }

    private static boolean isMarked(MethodNode method) {
        return method.invisibleAnnotations != null
                && method.invisibleAnnotations.stream().anyMatch(mark -> mark.desc.equals(MARK));
    }

    private static boolean hasLoop(InsnList code) {
        for (AbstractInsnNode node : code) {
            if (node instanceof JumpInsnNode jump && code.indexOf(jump.label) < code.indexOf(jump)) {
                return true;
            }
        }
        return false;
    }
}
