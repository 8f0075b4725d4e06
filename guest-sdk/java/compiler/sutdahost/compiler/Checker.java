package sutdahost.compiler;

import java.util.HashSet;
import java.util.Set;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.Program;
import org.teavm.model.ValueType;
import org.teavm.model.Variable;
import org.teavm.model.instructions.BinaryInstruction;
import org.teavm.model.instructions.BinaryOperation;
import org.teavm.model.instructions.ConstructArrayInstruction;
import org.teavm.model.instructions.ConstructMultiArrayInstruction;
import org.teavm.model.instructions.IntegerConstantInstruction;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.model.instructions.LongConstantInstruction;
import org.teavm.model.instructions.NumericOperandType;

/** Gives division, shifts and array sizes their meaning in Java, where TeaVM leaves them to C. */
public final class Checker implements ClassHolderTransformer {
    private static final String CHECKS = "sutdahost.glue.Checks";
    /** Marks code that may not throw. */
    private static final String UNMANAGED = "org.teavm.interop.Unmanaged";

    public Checker() { }

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        boolean isRuntime = type.getName().startsWith("org.teavm.runtime.");
        if (isRuntime || type.getName().equals(CHECKS)) return;
        for (MethodHolder method : type.getMethods()) {
            boolean mayThrow = type.getAnnotations().get(UNMANAGED) == null
                    && method.getAnnotations().get(UNMANAGED) == null;
            if (method.getProgram() != null) check(method.getProgram(), mayThrow);
        }
    }

    private static void check(Program program, boolean mayThrow) {
        Set<Variable> positive = new HashSet<>();
        for (BasicBlock block : program.getBasicBlocks()) {
            for (Instruction step : block) {
                if (step instanceof IntegerConstantInstruction it && it.getConstant() > 0) {
                    positive.add(it.getReceiver());
                } else if (step instanceof LongConstantInstruction it && it.getConstant() > 0) {
                    positive.add(it.getReceiver());
                } else if (step instanceof BinaryInstruction binary) {
                    maskShift(binary);
                    if (mayThrow && !positive.contains(binary.getSecondOperand())) {
                        checkDivision(binary);
                    }
                } else if (mayThrow && step instanceof ConstructArrayInstruction array) {
                    if (!positive.contains(array.getSize())) checkSize(step, array.getSize());
                } else if (mayThrow && step instanceof ConstructMultiArrayInstruction array) {
                    array.getDimensions().forEach(size -> checkSize(step, size));
                }
            }
        }
    }

    private static void maskShift(BinaryInstruction shift) {
        if (!shift.getOperation().name().startsWith("SHIFT")) return;
        IntegerConstantInstruction mask = new IntegerConstantInstruction();
        mask.setConstant(shift.getOperandType() == NumericOperandType.LONG ? 63 : 31);
        mask.setReceiver(shift.getProgram().createVariable());
        BinaryInstruction masked = new BinaryInstruction(BinaryOperation.AND, NumericOperandType.INT);
        masked.setFirstOperand(shift.getSecondOperand());
        masked.setSecondOperand(mask.getReceiver());
        masked.setReceiver(shift.getProgram().createVariable());
        insertBefore(shift, mask);
        insertBefore(shift, masked);
        shift.setSecondOperand(masked.getReceiver());
    }

    private static void checkDivision(BinaryInstruction binary) {
        String name = switch (binary.getOperation()) {
            case DIVIDE -> "divide";
            case MODULO -> "remainder";
            default -> null;
        };
        ValueType type = switch (binary.getOperandType()) {
            case INT -> ValueType.INTEGER;
            case LONG -> ValueType.LONG;
            default -> null;
        };
        if (name == null || type == null) return;
        InvokeInstruction call = call(new MethodReference(CHECKS, name, type, type, type),
                binary.getFirstOperand(), binary.getSecondOperand());
        call.setReceiver(binary.getReceiver());
        call.setLocation(binary.getLocation());
        binary.replace(call);
    }

    private static void checkSize(Instruction step, Variable size) {
        var method = new MethodReference(CHECKS, "arraySize", ValueType.INTEGER, ValueType.VOID);
        insertBefore(step, call(method, size));
    }

    private static InvokeInstruction call(MethodReference method, Variable... arguments) {
        InvokeInstruction call = new InvokeInstruction();
        call.setType(InvocationType.SPECIAL);
        call.setMethod(method);
        call.setArguments(arguments);
        return call;
    }

    private static void insertBefore(Instruction step, Instruction added) {
        added.setLocation(step.getLocation());
        step.insertPrevious(added);
    }
}
