package sutdahost.compiler;

import java.util.Set;
import org.teavm.backend.c.CTarget;
import org.teavm.backend.c.TeaVMCHost;
import org.teavm.backend.c.generate.ShorteningFileNameProvider;
import org.teavm.backend.c.generate.SimpleFileNameProvider;
import org.teavm.model.MethodReference;
import org.teavm.model.optimization.InliningFilter;
import org.teavm.model.optimization.InliningFilterFactory;

/**
 * TeaVM's writer of C, which here inlines none of the whole methods. It names TeaVMCHost again
 * because the library's plug-ins do not see an interface that is only inherited.
 */
final class Target extends CTarget implements TeaVMCHost {
    private final Set<MethodReference> wholeMethods;

    Target(FunctionNames names, Set<MethodReference> wholeMethods) {
        super(names);
        this.wholeMethods = wholeMethods;
        setObfuscated(false);
        setFileNames(new ShorteningFileNameProvider(new SimpleFileNameProvider()));
    }

    @Override
    public InliningFilterFactory getInliningFilter() {
        InliningFilterFactory usual = super.getInliningFilter();
        return caller -> {
            InliningFilter filter = usual.createFilter(caller);
            return called -> !wholeMethods.contains(called) && filter.apply(called);
        };
    }
}
