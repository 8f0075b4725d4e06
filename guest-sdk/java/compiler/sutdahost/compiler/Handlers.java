package sutdahost.compiler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * TeaVM can take a try inside another for one try with two clauses, and so skip a catch or a
 * finally. This leaves each instruction one handler, which chooses the clause in plain code.
 */
final class Handlers {
    private record Clause(String type, LabelNode start) { }

    private Handlers() { }

    static void simplifyAll(Path classes) throws IOException {
        try (Stream<Path> paths = Files.walk(classes)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                ClassNode type = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(type, ClassReader.SKIP_FRAMES);
                type.methods.forEach(Handlers::simplify);
                ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
                type.accept(writer);
                Files.write(file, writer.toByteArray());
            }
        }
    }

    private static void simplify(MethodNode method) {
        List<TryCatchBlockNode> original = method.tryCatchBlocks;
        if (original.isEmpty()) return;
        method.tryCatchBlocks = new ArrayList<>();
        InsnList code = method.instructions;
        InsnList choosers = new InsnList();
        Map<List<Clause>, LabelNode> chooserOf = new HashMap<>();
        List<Clause> active = List.of();
        LabelNode since = null;
        for (AbstractInsnNode node : code.toArray()) {
            // If a block both stores a variable and throws, TeaVM may show the handler the wrong value.
            if (!active.isEmpty() && isStore(node)) {
                code.insertBefore(node, newBlock());
                code.insert(node, newBlock());
            }
            if (!(node instanceof LabelNode label)) continue;
            int at = code.indexOf(label);
            List<Clause> now = original.stream()
                    .filter(block -> code.indexOf(block.start) <= at && at < code.indexOf(block.end))
                    // javac lets a handler guard its own first instruction, which cannot throw.
                    .filter(block -> !(code.indexOf(block.handler) <= at && guardsItself(block, code)))
                    .map(block -> new Clause(block.type, block.handler)).toList();
            if (now.equals(active)) continue;
            if (!active.isEmpty()) {
                LabelNode chooser = chooserOf.computeIfAbsent(active, it -> addChooser(it, choosers));
                method.tryCatchBlocks.add(new TryCatchBlockNode(since, label, chooser, null));
            }
            active = now;
            since = label;
        }
        code.add(choosers);
    }

    private static boolean isStore(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        return opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE || opcode == Opcodes.IINC;
    }

    private static InsnList newBlock() {
        LabelNode start = new LabelNode();
        InsnList jump = new InsnList();
        jump.add(new JumpInsnNode(Opcodes.GOTO, start));
        jump.add(start);
        return jump;
    }

    private static boolean guardsItself(TryCatchBlockNode block, InsnList code) {
        return code.indexOf(block.start) <= code.indexOf(block.handler);
    }

    private static LabelNode addChooser(List<Clause> clauses, InsnList code) {
        LabelNode start = new LabelNode();
        code.add(start);
        code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, "sutdahost/glue/Caught", "of",
                "(Ljava/lang/Throwable;)Ljava/lang/Throwable;"));
        for (Clause clause : clauses) {
            if (clause.type() == null) {
                code.add(new JumpInsnNode(Opcodes.GOTO, clause.start()));
                return start;
            }
            LabelNode otherwise = new LabelNode();
            code.add(new InsnNode(Opcodes.DUP));
            code.add(new TypeInsnNode(Opcodes.INSTANCEOF, clause.type()));
            code.add(new JumpInsnNode(Opcodes.IFEQ, otherwise));
            code.add(new TypeInsnNode(Opcodes.CHECKCAST, clause.type()));
            code.add(new JumpInsnNode(Opcodes.GOTO, clause.start()));
            code.add(otherwise);
        }
        code.add(new InsnNode(Opcodes.ATHROW));
        return start;
    }
}
