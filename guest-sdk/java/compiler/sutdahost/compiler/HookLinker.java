package sutdahost.compiler;

import org.teavm.dependency.AbstractDependencyListener;
import org.teavm.dependency.DependencyAgent;
import org.teavm.interop.Export;
import org.teavm.model.MethodReader;
import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

/** Keeps the hooks, which TeaVM would drop because only the host calls them. */
public final class HookLinker extends AbstractDependencyListener implements TeaVMPlugin {
    public HookLinker() { }

    @Override
    public void install(TeaVMHost host) {
        host.add(this);
    }

    @Override
    public void classReached(DependencyAgent agent, String name) {
        if (!name.startsWith("sutdahost.") || !name.endsWith("Hooks")) return;
        for (MethodReader method : agent.getClassSource().get(name).getMethods()) {
            if (method.getAnnotations().get(Export.class.getName()) != null) {
                agent.linkMethod(method.getReference()).use();
            }
        }
    }
}
