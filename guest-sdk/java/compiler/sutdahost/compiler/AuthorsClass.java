package sutdahost.compiler;

import java.util.HashSet;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** What matters about a class in choosing the one that plays. Its ancestors include interfaces. */
record AuthorsClass(String packageName, String name, boolean isAbstract, boolean canBeMade,
        Set<String> ancestors, Set<String> methods) {
    static AuthorsClass of(TypeElement type, Elements elements, Types types) {
        Set<String> ancestors = new HashSet<>();
        addAncestors(type.asType(), types, ancestors);
        Set<String> methods = new HashSet<>();
        for (Element method : ElementFilter.methodsIn(elements.getAllMembers(type))) {
            methods.add(method.getSimpleName().toString());
        }
        boolean needsOuter = type.getNestingKind() != NestingKind.TOP_LEVEL
                && !type.getModifiers().contains(Modifier.STATIC);
        boolean hasConstructor = ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                .anyMatch(made -> made.getParameters().isEmpty() && !isPrivate(made));
        return new AuthorsClass(
                elements.getPackageOf(type).getQualifiedName().toString(),
                type.getQualifiedName().toString(),
                type.getModifiers().contains(Modifier.ABSTRACT),
                hasConstructor && !needsOuter && !isPrivate(type),
                ancestors,
                methods);
    }

    String simpleName() {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private static boolean isPrivate(Element element) {
        return element.getModifiers().contains(Modifier.PRIVATE);
    }

    private static void addAncestors(TypeMirror type, Types types, Set<String> found) {
        for (TypeMirror parent : types.directSupertypes(type)) {
            if (found.add(types.erasure(parent).toString())) addAncestors(parent, types, found);
        }
    }
}
