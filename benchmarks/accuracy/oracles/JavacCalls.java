// The oracle for Java: writes the calls that javac resolves as a truth file (../README.md).
//
// usage: java JavacCalls.java ROOT OUT.json.gz [JAR...]
//
// Every .java file under ROOT is compiled in one go, and ROOT's last part names the corpus. The
// JARs are what the corpus and its tests import. Compiler errors go to stderr; a call that holds
// one is left out, and its caller is not complete.

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;
import java.util.zip.GZIPOutputStream;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.lang.model.util.*;
import javax.tools.*;

public class JavacCalls {
  record Call(int caller, int callee) {}

  static Path root;
  static Trees trees;
  static Elements elements;
  static Types types;
  static final DiagnosticCollector<JavaFileObject> errors = new DiagnosticCollector<>();
  static final List<String> definitions = new ArrayList<>();
  static final Map<Object, Integer> ids = new HashMap<>(); // by element, or by compilation unit
  static final List<TypeElement> classes = new ArrayList<>(); // anonymous ones too
  static final Set<Element> functional = new HashSet<>(); // interfaces that some lambda implements
  static final Map<Object, List<ExecutableElement>> overriding = new HashMap<>(); // by method and receiver
  static final Map<Call, Set<Integer>> calls = new LinkedHashMap<>();
  static final Set<Call> named = new HashSet<>();
  static final Map<Integer, Set<Integer>> allowed = new TreeMap<>();
  static final Set<Integer> incomplete = new HashSet<>();

  static long start(CompilationUnitTree unit, Tree tree) { return trees.getSourcePositions().getStartPosition(unit, tree); }

  /** Negative for a tree that is absent, or that the compiler made up. */
  static long end(CompilationUnitTree unit, Tree tree) { return trees.getSourcePositions().getEndPosition(unit, tree); }

  /** The methods of one name in a type and all its supertypes. */
  static Stream<ExecutableElement> methods(TypeMirror type, Name name) {
    return lineage(type).flatMap(owner -> ElementFilter.methodsIn(owner.getEnclosedElements()).stream())
        .filter(method -> method.getSimpleName().equals(name));
  }

  static Stream<ExecutableElement> overridden(ExecutableElement method) {
    TypeElement owner = (TypeElement) method.getEnclosingElement();
    return methods(owner.asType(), method.getSimpleName()).filter(other -> elements.overrides(method, other, owner));
  }

  /** A type and all its supertypes. */
  static Stream<TypeElement> lineage(TypeMirror type) {
    if (type instanceof TypeVariable variable) return lineage(variable.getUpperBound());
    if (type instanceof IntersectionType all) return all.getBounds().stream().flatMap(JavacCalls::lineage);
    if (type == null || type.getKind() != TypeKind.DECLARED) return Stream.empty();
    var above = types.directSupertypes(type).stream().flatMap(JavacCalls::lineage);
    return Stream.concat(Stream.of((TypeElement) types.asElement(type)), above).distinct();
  }

  static Set<Integer> idsOf(Stream<? extends Element> found) {
    return found.map(ids::get).filter(Objects::nonNull).collect(Collectors.toCollection(LinkedHashSet::new));
  }

  static class Definer extends TreePathScanner<Void, Void> {
    final CompilationUnitTree unit;
    final String source;

    Definer(CompilationUnitTree unit) throws IOException {
      this.unit = unit;
      source = unit.getSourceFile().getCharContent(true).toString();
      add(unit, "<module>", 0, 0, source.lines().count());
    }

    void add(Object key, CharSequence name, long line, long first, long last) {
      ids.put(key, definitions.size());
      definitions.add("{\"file\":\"%s\",\"name\":\"%s\",\"line\":%d,\"first\":%d,\"last\":%d}"
          .formatted(root.relativize(Path.of(unit.getSourceFile().toUri())), name, line, first, last));
    }

    void define(Element element, Tree tree, Tree beforeName) {
      Name name = (element.getKind() == ElementKind.CONSTRUCTOR ? element.getEnclosingElement() : element).getSimpleName();
      if (name.isEmpty() || end(unit, tree) < 0) return;
      int first = (int) start(unit, tree);
      Matcher word = Pattern.compile("(?<![\\w$])" + Pattern.quote(name.toString()) + "(?![\\w$])").matcher(source);
      int at = word.find((int) Math.max(first, end(unit, beforeName))) || word.find(first) ? word.start() : first;
      if (trees.getDocComment(getCurrentPath()) != null) first = source.lastIndexOf("/**", first);
      LineMap lines = unit.getLineMap();
      add(element, name, lines.getLineNumber(at), lines.getLineNumber(first), lines.getLineNumber(end(unit, tree) - 1));
    }

    @Override public Void scan(Tree tree, Void unused) {
      if (tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree)
        lineage(trees.getTypeMirror(new TreePath(getCurrentPath(), tree))).forEach(functional::add);
      return super.scan(tree, unused);
    }

    @Override public Void visitClass(ClassTree tree, Void unused) {
      if (trees.getElement(getCurrentPath()) instanceof TypeElement type) {
        classes.add(type);
        define(type, tree, tree.getModifiers());
      }
      return super.visitClass(tree, unused);
    }

    @Override public Void visitMethod(MethodTree tree, Void unused) {
      if (trees.getElement(getCurrentPath()) instanceof ExecutableElement method)
        define(method, tree, tree.getReturnType() != null ? tree.getReturnType() : tree.getModifiers());
      return super.visitMethod(tree, unused);
    }
  }

  /** Passes down the caller, followed by the other definitions that its calls may be given to. */
  static class Caller extends TreePathScanner<Void, List<Integer>> {
    TypeMirror typeOf(Tree tree) { return trees.getTypeMirror(new TreePath(getCurrentPath(), tree)); }

    void allow(List<Integer> callers, Stream<? extends Element> callees) {
      Set<Integer> found = idsOf(callees);
      if (!found.isEmpty()) callers.forEach(id -> allowed.computeIfAbsent(id, key -> new TreeSet<>()).addAll(found));
    }

    void record(List<Integer> callers, List<? extends Element> callees, boolean spelled) {
      Set<Integer> targets = idsOf(callees.stream());
      if (targets.isEmpty()) return;
      Call call = new Call(callers.get(0), targets.iterator().next());
      calls.putIfAbsent(call, targets);
      if (spelled) named.add(call);
      allow(callers.subList(1, callers.size()), callees.stream());
    }

    /** The method or constructor that the current tree calls, or null if that is in doubt. */
    ExecutableElement callee(List<Integer> callers) {
      CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
      Tree tree = getCurrentPath().getLeaf();
      boolean failed = errors.getDiagnostics().stream().anyMatch(error -> error.getSource() == unit.getSourceFile()
          && start(unit, tree) <= error.getPosition() && error.getPosition() < end(unit, tree));
      if (tree instanceof MethodInvocationTree call)
        failed |= call.getArguments().stream().map(this::typeOf).anyMatch(type -> type == null || type.getKind() == TypeKind.ERROR);
      if (!failed && trees.getElement(getCurrentPath()) instanceof ExecutableElement method) return method;
      incomplete.addAll(callers);
      return null;
    }

    void call(List<Integer> callers, ExecutableElement method, ExpressionTree receiver, boolean spelled) {
      // An array's constructor, as in int[]::new, belongs to no class.
      if (method == null || !(method.getEnclosingElement() instanceof TypeElement owner)) return;
      if (method.getKind() == ElementKind.CONSTRUCTOR) {
        record(callers, List.of(method, owner), spelled);
        return;
      }
      if (ids.containsKey(method)) record(callers, Stream.concat(Stream.of(method), overridden(method)).toList(), spelled);
      if (method.getModifiers().contains(Modifier.ABSTRACT) && functional.contains(owner)) incomplete.addAll(callers);
      if (receiver != null && receiver.toString().matches("(.*\\.)?super")) return;
      // For a method from outside, such as Object.toString, the receiver's type narrows the field.
      TypeMirror bound = receiver == null || ids.containsKey(method) ? owner.asType() : typeOf(receiver);
      allow(callers, overriding.computeIfAbsent(List.of(method, types.erasure(bound).toString()), key -> classes.stream()
          .filter(type -> types.isSubtype(types.erasure(type.asType()), types.erasure(bound)))
          .flatMap(type -> methods(type.asType(), method.getSimpleName()).filter(other -> elements.overrides(other, method, type)))
          .toList()).stream());
    }

    void implicit(List<Integer> callers, ExpressionTree receiver, Tree typed, String name) {
      methods(typeOf(typed), elements.getName(name)).filter(method -> method.getParameters().isEmpty())
          .findFirst().ifPresent(method -> call(callers, method, receiver, false));
    }

    @Override public Void visitClass(ClassTree tree, List<Integer> callers) {
      Element type = trees.getElement(getCurrentPath());
      if (!ids.containsKey(type)) return super.visitClass(tree, callers);
      var owners = new ArrayList<>(List.of(ids.get(type), ids.get(getCurrentPath().getCompilationUnit())));
      owners.addAll(idsOf(ElementFilter.constructorsIn(type.getEnclosedElements()).stream()));
      return super.visitClass(tree, owners);
    }

    @Override public Void visitMethod(MethodTree tree, List<Integer> callers) {
      if (!(trees.getElement(getCurrentPath()) instanceof ExecutableElement method) || !ids.containsKey(method))
        return super.visitMethod(tree, callers);
      // An edge from a method to its override shows dispatch: not wrong, and not judged if there is no body.
      allow(List.copyOf(idsOf(overridden(method))), Stream.of(method));
      if (tree.getBody() == null) incomplete.add(ids.get(method));
      return super.visitMethod(tree, List.of(ids.get(method)));
    }

    @Override public Void visitMethodInvocation(MethodInvocationTree tree, List<Integer> callers) {
      ExecutableElement method = callee(callers);
      TreePath type = getCurrentPath();
      while (!(type.getLeaf() instanceof ClassTree)) type = type.getParentPath();
      // The super(...) that the compiler adds to an anonymous class stands for `new Base(...) {...}`.
      boolean spelled = method != null && (method.getKind() == ElementKind.METHOD
          || trees.getElement(type).getSimpleName().isEmpty() && method.getEnclosingElement().getKind() != ElementKind.ENUM);
      call(callers, method, tree.getMethodSelect() instanceof MemberSelectTree select ? select.getExpression() : null, spelled);
      return super.visitMethodInvocation(tree, callers);
    }

    @Override public Void visitNewClass(NewClassTree tree, List<Integer> callers) {
      ExecutableElement constructor = callee(callers);
      if (constructor != null) call(callers, constructor, null, constructor.getEnclosingElement().getKind() != ElementKind.ENUM);
      if (tree.getClassBody() != null) allow(callers, lineage(typeOf(tree.getIdentifier())).limit(1));
      return super.visitNewClass(tree, callers);
    }

    @Override public Void visitMemberReference(MemberReferenceTree tree, List<Integer> callers) {
      call(callers, callee(callers), tree.getQualifierExpression(), false);
      return super.visitMemberReference(tree, callers);
    }

    @Override public Void visitEnhancedForLoop(EnhancedForLoopTree tree, List<Integer> callers) {
      implicit(callers, tree.getExpression(), tree.getExpression(), "iterator");
      return super.visitEnhancedForLoop(tree, callers);
    }

    @Override public Void visitTry(TryTree tree, List<Integer> callers) {
      tree.getResources().forEach(resource -> implicit(callers, null, resource, "close"));
      return super.visitTry(tree, callers);
    }
  }

  public static void main(String[] args) throws IOException {
    if (args.length < 2) throw new IllegalArgumentException("usage: java JavacCalls.java ROOT OUT.json.gz [JAR...]");
    root = Path.of(args[0]).toRealPath();
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager manager = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    manager.setLocationFromPaths(StandardLocation.CLASS_PATH, Arrays.stream(args).skip(2).map(Path::of).toList());
    var sources = Files.walk(root).filter(path -> path.toString().endsWith(".java") && !path.endsWith("module-info.java")).sorted().toList();
    var options = List.of("-proc:none", "-nowarn", "-Xlint:none", "-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW");
    JavacTask task = (JavacTask) javac.getTask(null, manager, problem -> {
      if (problem.getKind() == Diagnostic.Kind.ERROR) errors.report(problem);
    }, options, null, manager.getJavaFileObjectsFromPaths(sources));
    trees = Trees.instance(task);
    elements = task.getElements();
    types = task.getTypes();
    var units = task.parse();
    task.analyze();
    errors.getDiagnostics().forEach(System.err::println);
    for (CompilationUnitTree unit : units) new Definer(unit).scan(new TreePath(unit), null);
    for (CompilationUnitTree unit : units) new Caller().scan(new TreePath(unit), List.of(ids.get(unit)));

    try (Writer out = new OutputStreamWriter(new GZIPOutputStream(new FileOutputStream(args[1])), StandardCharsets.UTF_8)) {
      out.write("{\"corpus\":\"%s\",\"oracle\":\"javac %s\",\"definitions\":%s,\"calls\":%s,\"allowed\":{%s},\"complete\":%s}".formatted(
          root.getFileName(), System.getProperty("java.version"), definitions,
          calls.entrySet().stream().map(call -> "{\"caller\":%d,\"targets\":%s,\"named\":%b}"
              .formatted(call.getKey().caller(), call.getValue(), named.contains(call.getKey()))).toList(),
          allowed.entrySet().stream().map(row -> "\"" + row.getKey() + "\":" + row.getValue()).collect(Collectors.joining(",")),
          IntStream.range(0, definitions.size()).filter(id -> !incomplete.contains(id)).boxed().toList()));
    }
  }
}
