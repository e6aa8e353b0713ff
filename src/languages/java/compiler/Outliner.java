package rollgrade.compiler;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeParameterTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WildcardTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Describes one source file's classes, in the form of syntax/outline.ts. */
final class Outliner {
    private final CompilationUnitTree unit;
    private final SourcePositions positions;
    private final String text;
    private final List<Object> classes = new ArrayList<>();
    private Map<String, String> bounds = Map.of();

    Outliner(CompilationUnitTree unit, SourcePositions positions, String text) {
        this.unit = unit;
        this.positions = positions;
        this.text = text;
    }

    Map<String, Object> outline() {
        String packageName = unit.getPackageName() == null ? "" : unit.getPackageName().toString();
        for (Tree type : unit.getTypeDecls()) {
            if (type instanceof ClassTree declared) describe(declared, packageName.isEmpty() ? "" : packageName + ".");
        }
        return Map.of("packageName", packageName, "classes", classes);
    }

    private void describe(ClassTree type, String prefix) {
        String runtimeName = prefix + type.getSimpleName();
        List<Object> fields = new ArrayList<>();
        List<Object> methods = new ArrayList<>();
        Map<String, Object> outline = declaration(type, type.getSimpleName(), type.getModifiers());
        outline.put("runtimeName", runtimeName);
        outline.put("span", List.of(start(type), end(type)));
        if (type.getExtendsClause() != null) outline.put("parent", typeName(type.getExtendsClause()));
        List<Object> interfaces = new ArrayList<>();
        for (Tree implemented : type.getImplementsClause()) interfaces.add(typeName(implemented));
        outline.put("interfaces", interfaces);
        outline.put("kind", type.getKind().name().toLowerCase(Locale.ROOT));
        Map<String, String> outer = enter(type.getTypeParameters());
        outline.put("fields", fields);
        outline.put("methods", methods);
        classes.add(outline);
        for (Tree member : type.getMembers()) {
            if (member instanceof ClassTree nested) describe(nested, runtimeName + "$");
            else if (member instanceof VariableTree field) fields.add(variable(field));
            else if (member instanceof MethodTree method) methods.add(method(method));
        }
        if (outline.get("kind").equals("record")) addImpliedMembers(type, methods);
        bounds = outer;
    }

    /** A record has a constructor and an accessor for each component, whether or not they are written out. */
    private void addImpliedMembers(ClassTree record, List<Object> methods) {
        List<VariableTree> components = new ArrayList<>();
        List<String> written = new ArrayList<>();
        for (Tree member : record.getMembers()) {
            if (member instanceof VariableTree field && !field.getModifiers().getFlags().contains(Modifier.STATIC)) components.add(field);
            if (member instanceof MethodTree method) written.add(method.getName() + "/" + method.getParameters().size());
        }
        if (!written.contains("<init>/" + components.size())) methods.add(implied(record, "new", components, null));
        for (VariableTree component : components) {
            if (!written.contains(component.getName() + "/0")) methods.add(implied(record, component.getName(), List.of(), component.getType()));
        }
    }

    private Map<String, Object> implied(ClassTree record, CharSequence name, List<VariableTree> takes, Tree returns) {
        Map<String, Object> outline = declaration(record, name, record.getModifiers());
        outline.put("modifiers", List.of("public"));
        addTypes(outline, takes, returns);
        outline.put("endLine", outline.get("line"));
        outline.put("codeLines", 0);
        outline.put("body", new Sketcher().sketch(null));
        return outline;
    }

    /** Brings type variables into scope, and returns the scope that was there before. */
    private Map<String, String> enter(List<? extends TypeParameterTree> variables) {
        Map<String, String> outer = bounds;
        bounds = new HashMap<>(outer);
        for (TypeParameterTree variable : variables) {
            bounds.put(variable.getName().toString(), variable.getBounds().isEmpty() ? "Object" : typeName(variable.getBounds().get(0)));
        }
        return outer;
    }

    /** A type variable is Object when it is matched with the spec, whatever it is called, and its bound at run time. */
    private String erased(Tree type, boolean atRunTime) {
        String name = typeName(type);
        String element = name.replace("[]", "");
        return bounds.containsKey(element) ? (atRunTime ? bounds.get(element) : "Object") + name.substring(element.length()) : name;
    }

    /** With its type arguments, as a spec writes it. There, every type variable is T. */
    private String whole(Tree type) {
        if (type instanceof ArrayTypeTree array) return whole(array.getType()) + "[]";
        if (type instanceof WildcardTree wildcard) return wildcard.getBound() == null ? "?" : whole(wildcard.getBound());
        if (!(type instanceof ParameterizedTypeTree generic)) return bounds.containsKey(typeName(type)) ? "T" : typeName(type);
        List<String> arguments = new ArrayList<>();
        for (Tree argument : generic.getTypeArguments()) arguments.add(whole(argument));
        return typeName(generic) + "<" + String.join(", ", arguments) + ">";
    }

    private Map<String, Object> variable(VariableTree variable) {
        Map<String, Object> outline = declaration(variable, variable.getName(), variable.getModifiers());
        outline.put("type", erased(variable.getType(), false));
        return outline;
    }

    private Map<String, Object> method(MethodTree method) {
        CharSequence name = method.getReturnType() == null ? "new" : method.getName();
        Map<String, Object> outline = declaration(method, name, method.getModifiers());
        Map<String, String> outer = enter(method.getTypeParameters());
        addTypes(outline, method.getParameters(), method.getReturnType());
        bounds = outer;
        outline.put("span", List.of(start(method), end(method)));
        outline.put("endLine", lineAt(end(method) - 1));
        outline.put("codeLines", codeLines(method));
        outline.put("body", new Sketcher().sketch(onlyThrows(method) ? null : method.getBody()));
        return outline;
    }

    /** Such a body is an editor's stub, and what it throws is no part of the program's work. */
    private static boolean onlyThrows(MethodTree method) {
        List<? extends Tree> statements = method.getBody() == null ? List.of() : method.getBody().getStatements();
        return statements.size() == 1 && statements.get(0).getKind() == Tree.Kind.THROW;
    }

    private void addTypes(Map<String, Object> outline, List<? extends VariableTree> takes, Tree returns) {
        List<Object> parameters = new ArrayList<>();
        for (VariableTree parameter : takes) {
            parameters.add(Map.of("name", parameter.getName().toString(), "type", erased(parameter.getType(), false), "runtimeType", erased(parameter.getType(), true), "wholeType", whole(parameter.getType())));
        }
        outline.put("parameters", parameters);
        outline.put("returns", erased(returns, false));
        outline.put("wholeReturns", whole(returns));
    }

    private Map<String, Object> declaration(Tree tree, CharSequence name, ModifiersTree modifiers) {
        Map<String, Object> outline = new LinkedHashMap<>();
        List<String> flags = new ArrayList<>();
        for (Object flag : modifiers.getFlags()) flags.add(flag.toString());
        outline.put("name", name.toString());
        outline.put("modifiers", flags);
        outline.put("line", lineAt(signatureStart(tree, modifiers)));
        return outline;
    }

    /** Annotations above a method are not part of its signature. */
    private int signatureStart(Tree tree, ModifiersTree modifiers) {
        int at = start(tree);
        for (AnnotationTree annotation : modifiers.getAnnotations()) {
            if (start(annotation) == at) at = end(annotation);
            while (at < text.length() && Character.isWhitespace(text.charAt(at))) at++;
        }
        return at;
    }

    /** The parser drops comments, but it knows the literals; outside those, a slash pair can only open a comment. */
    private int codeLines(MethodTree method) {
        Map<Integer, Integer> literals = new HashMap<>();
        new TreeScanner<Void, Void>() {
            @Override
            public Void visitLiteral(LiteralTree literal, Void nothing) {
                if (literal.getValue() instanceof String || literal.getValue() instanceof Character) {
                    literals.put(start(literal), end(literal));
                }
                return null;
            }
        }.scan(method, null);

        int count = 0;
        int literalEnd = 0;
        boolean counted = false;
        for (int at = signatureStart(method, method.getModifiers()), end = end(method); at < end; at++) {
            char c = text.charAt(at);
            if (c == '"' || c == '\'') literalEnd = Math.max(literalEnd, literals.getOrDefault(at, 0));
            if (c == '\n') counted = false;
            else if (c == '/' && at >= literalEnd && (text.startsWith("//", at) || text.startsWith("/*", at))) {
                int close = text.startsWith("//", at) ? text.indexOf('\n', at) - 1 : text.indexOf("*/", at + 2) + 1;
                if (close <= at) break;
                counted &= lineAt(close) == lineAt(at);
                at = close;
            } else if (!counted && c > ' ') {
                counted = true;
                count++;
            }
        }
        return count;
    }

    /** The simple name, without type arguments, as reflection gives it. */
    static String typeName(Tree type) {
        if (type instanceof ArrayTypeTree array) return typeName(array.getType()) + "[]";
        if (type instanceof ParameterizedTypeTree generic) return typeName(generic.getType());
        if (type instanceof AnnotatedTypeTree annotated) return typeName(annotated.getUnderlyingType());
        if (type instanceof MemberSelectTree qualified) return qualified.getIdentifier().toString();
        return type == null ? "" : type.toString();
    }

    private int start(Tree tree) {
        return (int) Math.max(0, positions.getStartPosition(unit, tree));
    }

    private int end(Tree tree) {
        return (int) Math.max(0, positions.getEndPosition(unit, tree));
    }

    private int lineAt(int offset) {
        return (int) unit.getLineMap().getLineNumber(Math.max(0, offset));
    }
}
