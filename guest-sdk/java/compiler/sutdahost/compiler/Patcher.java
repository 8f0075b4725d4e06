package sutdahost.compiler;

import java.util.Map;
import org.teavm.model.AccessLevel;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.ElementModifier;
import org.teavm.model.FieldReference;
import org.teavm.model.Instruction;
import org.teavm.model.MethodDescriptor;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReader;
import org.teavm.model.MethodReference;
import org.teavm.model.Program;
import org.teavm.model.instructions.GetFieldInstruction;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.model.instructions.PutFieldInstruction;
import org.teavm.model.util.ProgramUtils;

/**
 * Gives a class the methods of its patch. A patch's private members only stand for those of the
 * class, and one named originalX for the x that is replaced.
 */
public final class Patcher implements ClassHolderTransformer {
    private static final String ORIGINAL = "original";
    private static final String ASYNC = "org.teavm.interop.Async";
    private static final String OURS = "sutdahost.patches.";
    private static final Map<String, String> PATCHES = Map.ofEntries(
            Map.entry("java.lang.Long", OURS + "LongPatch"),
            Map.entry("java.lang.Math", OURS + "MathPatch"),
            Map.entry("java.lang.Object", OURS + "ObjectPatch"),
            Map.entry("java.lang.System", OURS + "SystemPatch"),
            Map.entry("java.lang.Thread", OURS + "ThreadPatch"),
            Map.entry("java.util.ArrayDeque", OURS + "DequePatch"),
            Map.entry("java.util.Formatter$FormatWriter", OURS + "FormatPatch"),
            Map.entry("java.util.Random", OURS + "RandomPatch"),
            Map.entry("java.util.regex.Pattern", OURS + "PatternPatch"),
            Map.entry("java.util.stream.impl.SimpleStreamImpl", OURS + "DistinctPatch$OfObjects"),
            Map.entry("java.util.stream.intimpl.SimpleIntStreamImpl", OURS + "DistinctPatch$OfInts"),
            Map.entry("java.util.stream.longimpl.SimpleLongStreamImpl", OURS + "DistinctPatch$OfLongs"),
            Map.entry("java.util.stream.doubleimpl.SimpleDoubleStreamImpl", OURS + "DistinctPatch$OfDoubles"),
            Map.entry("sutdahost.Host", OURS + "HostPatch"),
            Map.entry("sutdahost.Parameter", OURS + "ParameterPatch"),
            Map.entry("sutdahost.combo.Combo", OURS + "ComboPatch"),
            Map.entry("org.teavm.runtime.Allocator", "org.teavm.runtime.AllocatorPatch"),
            Map.entry("org.teavm.runtime.ExceptionHandling", OURS + "ThrowPatch"),
            Map.entry("org.teavm.runtime.GC", "org.teavm.runtime.GcPatch"));

    public Patcher() { }

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        String patch = PATCHES.get(type.getName());
        if (patch == null) return;
        var methods = context.getHierarchy().getClassSource().get(patch).getMethods();
        for (MethodReader method : methods) {
            if (method.getName().startsWith(ORIGINAL)) keepOriginal(type, method);
        }
        for (MethodReader method : methods) {
            boolean isOwn = method.getName().equals("<init>") || method.hasModifier(ElementModifier.BRIDGE);
            if (method.getLevel() != AccessLevel.PRIVATE && !isOwn) replace(type, method);
        }
        if (type.getName().equals("java.lang.Thread")) {
            // A second thread would never run, so starting one had better not build.
            type.removeMethod(type.getMethod(new MethodDescriptor("start", void.class)));
        }
    }

    private static void keepOriginal(ClassHolder type, MethodReader standIn) {
        String rest = standIn.getName().substring(ORIGINAL.length());
        String name = Character.toLowerCase(rest.charAt(0)) + rest.substring(1);
        MethodHolder original = type.getMethod(new MethodDescriptor(name, standIn.getSignature()));
        MethodHolder kept = add(type, standIn);
        kept.setProgram(ProgramUtils.copy(original.getProgram()));
        original.getAnnotations().all().forEach(kept.getAnnotations()::add);
    }

    private static MethodHolder add(ClassHolder type, MethodReader model) {
        MethodHolder method = new MethodHolder(model.getDescriptor());
        method.setLevel(AccessLevel.PUBLIC);
        if (model.hasModifier(ElementModifier.STATIC)) method.getModifiers().add(ElementModifier.STATIC);
        type.addMethod(method);
        return method;
    }

    private static void replace(ClassHolder type, MethodReader patch) {
        MethodHolder method = type.getMethod(patch.getDescriptor());
        if (method == null) method = add(type, patch);
        Program program = ProgramUtils.copy(patch.getProgram());
        for (BasicBlock block : program.getBasicBlocks()) {
            for (Instruction step : block) redirect(step, patch.getOwnerName(), type.getName());
        }
        method.setProgram(program);
        method.getModifiers().remove(ElementModifier.NATIVE);
        if (method.getAnnotations().get(ASYNC) != null) method.getAnnotations().remove(ASYNC);
    }

    private static void redirect(Instruction step, String from, String to) {
        if (step instanceof InvokeInstruction call && call.getMethod().getClassName().equals(from)) {
            call.setMethod(new MethodReference(to, call.getMethod().getDescriptor()));
        }
        if (step instanceof GetFieldInstruction read && read.getField().getClassName().equals(from)) {
            read.setField(new FieldReference(to, read.getField().getFieldName()));
        }
        if (step instanceof PutFieldInstruction put && put.getField().getClassName().equals(from)) {
            put.setField(new FieldReference(to, put.getField().getFieldName()));
        }
    }
}
