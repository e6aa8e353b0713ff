package rollgrade.compiler;

import com.sun.source.tree.*;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.List;
import rollgrade.runner.Json;

/** Reduces a method's body to the Code of syntax/outline.ts, so that source rules are written once. */
final class Sketcher extends TreeScanner<Void, List<Object>> {
    List<Object> sketch(Tree tree) {
        List<Object> block = new ArrayList<>(List.of("block", ""));
        scan(tree, block);
        return block.size() == 3 ? Json.list(block.get(2)) : block;
    }

    /** Each part, a tree or a list of them, becomes exactly one child. */
    private Void add(List<Object> parent, String kind, Object text, Object... parts) {
        List<Object> code = new ArrayList<>(List.of(kind, text.toString()));
        for (Object part : parts) {
            if (part instanceof List<?> trees) add(code, "block", "", trees.toArray());
            else code.add(sketch((Tree) part));
        }
        parent.add(code);
        return null;
    }

    @Override
    public Void visitForLoop(ForLoopTree loop, List<Object> parent) {
        return add(parent, "loop", "", loop.getInitializer(), loop.getCondition(), loop.getUpdate(), loop.getStatement());
    }

    @Override
    public Void visitEnhancedForLoop(EnhancedForLoopTree loop, List<Object> parent) {
        return add(parent, "loop", "", loop.getExpression(), null, null, loop.getStatement());
    }

    @Override
    public Void visitWhileLoop(WhileLoopTree loop, List<Object> parent) {
        return add(parent, "loop", "", null, loop.getCondition(), null, loop.getStatement());
    }

    @Override
    public Void visitDoWhileLoop(DoWhileLoopTree loop, List<Object> parent) {
        return add(parent, "loop", "", null, loop.getCondition(), null, loop.getStatement());
    }

    @Override
    public Void visitIf(IfTree branch, List<Object> parent) {
        return add(parent, "if", "", branch.getCondition(), branch.getThenStatement(), branch.getElseStatement());
    }

    @Override
    public Void visitConditionalExpression(ConditionalExpressionTree branch, List<Object> parent) {
        return add(parent, "if", "", branch.getCondition(), branch.getTrueExpression(), branch.getFalseExpression());
    }

    @Override
    public Void visitBreak(BreakTree jump, List<Object> parent) {
        return add(parent, "break", "");
    }

    @Override
    public Void visitVariable(VariableTree variable, List<Object> parent) {
        add(parent, "declare", variable.getName(), variable.getInitializer());
        return add(Json.list(parent.get(parent.size() - 1)), "type", Outliner.typeName(variable.getType()));
    }

    @Override
    public Void visitAssignment(AssignmentTree assignment, List<Object> parent) {
        return add(parent, "assign", "=", assignment.getVariable(), assignment.getExpression());
    }

    @Override
    public Void visitCompoundAssignment(CompoundAssignmentTree assignment, List<Object> parent) {
        String operator = assignment.getKind() == Tree.Kind.MINUS_ASSIGNMENT ? "-" : "+";
        return add(parent, "assign", operator, assignment.getVariable(), assignment.getExpression());
    }

    @Override
    public Void visitUnary(UnaryTree unary, List<Object> parent) {
        return switch (unary.getKind()) {
            case PREFIX_INCREMENT, POSTFIX_INCREMENT -> add(parent, "assign", "+", unary.getExpression());
            case PREFIX_DECREMENT, POSTFIX_DECREMENT -> add(parent, "assign", "-", unary.getExpression());
            default -> add(parent, "operator", "other", unary.getExpression());
        };
    }

    @Override
    public Void visitBinary(BinaryTree binary, List<Object> parent) {
        String operator = switch (binary.getKind()) {
            case PLUS -> "+";
            case MINUS -> "-";
            case LESS_THAN, LESS_THAN_EQUAL, GREATER_THAN, GREATER_THAN_EQUAL -> "compare";
            default -> "other";
        };
        return add(parent, "operator", operator, binary.getLeftOperand(), binary.getRightOperand());
    }

    @Override
    public Void visitArrayAccess(ArrayAccessTree access, List<Object> parent) {
        return add(parent, "element", "", access.getExpression(), access.getIndex());
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, List<Object> parent) {
        List<Object> parts = new ArrayList<>(call.getArguments());
        parts.add(0, call.getMethodSelect() instanceof MemberSelectTree select ? select.getExpression() : null);
        return add(parent, "call", Outliner.typeName(call.getMethodSelect()), parts.toArray());
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree reference, List<Object> parent) {
        return add(parent, "call", reference.getName(), reference.getQualifierExpression());
    }

    @Override
    public Void visitNewArray(NewArrayTree array, List<Object> parent) {
        return add(parent, "array", "", array.getDimensions(), array.getInitializers());
    }

    @Override
    public Void visitTypeCast(TypeCastTree cast, List<Object> parent) {
        return scan(cast.getExpression(), parent);
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree select, List<Object> parent) {
        return add(parent, "name", select.getIdentifier(), select.getExpression());
    }

    @Override
    public Void visitIdentifier(IdentifierTree identifier, List<Object> parent) {
        return add(parent, "name", identifier.getName());
    }

    @Override
    public Void visitLiteral(LiteralTree literal, List<Object> parent) {
        return add(parent, literal.getValue() instanceof Number ? "number" : "text", String.valueOf(literal.getValue()));
    }
}
