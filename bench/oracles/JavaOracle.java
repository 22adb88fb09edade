// Prints the truth file of a Java folder (score.py describes the shape), from javac's tree API.
//
//   java bench/oracles/JavaOracle.java FOLDER [CLASSPATH] > truth.json
//
// Calls that need a library missing from CLASSPATH are unjudged, as are calls of members that the
// compiler writes (an enum's values(), a record's accessors). Imports are the explicit ones plus
// each top-level project type that a file names. `new X()`, super() and this() go to the class;
// implicit super(), enum constants and method references are not calls. Anonymous classes qualify
// nothing.

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeKind;
import javax.tools.*;

public class JavaOracle {
  static Path root;
  static Trees trees;
  static final Map<Element, String> ids = new HashMap<>();
  static final Map<Tree, String> owners = new HashMap<>();
  static final Map<String, Map<String, Object>> definitions = new LinkedHashMap<>();
  static final Set<Map<String, Object>> imports = new LinkedHashSet<>();
  static final List<Map<String, Object>> calls = new ArrayList<>(), unresolved = new ArrayList<>();
  static int external;

  /** Walks what a file's author wrote; the argument is the enclosing qualified name or id. */
  abstract static class FileScanner extends TreePathScanner<Void, String> {
    final CompilationUnitTree unit;
    final String file;

    FileScanner(CompilationUnitTree unit) {
      this.unit = unit;
      file = root.relativize(Path.of(unit.getSourceFile().toUri())).toString().replace('\\', '/');
    }

    /** The trees that javac adds have no end. */
    boolean written(Tree tree) {
      return trees.getSourcePositions().getEndPosition(unit, tree) >= 0;
    }

    long firstLine(Tree tree) {
      return unit.getLineMap().getLineNumber(trees.getSourcePositions().getStartPosition(unit, tree));
    }

    long lastLine(Tree tree) {
      return unit.getLineMap().getLineNumber(trees.getSourcePositions().getEndPosition(unit, tree) - 1);
    }

    Element element(Tree child) {
      return trees.getElement(new TreePath(getCurrentPath(), child));
    }
  }

  static class Definitions extends FileScanner {
    final Map<String, Tree> lastOf = new HashMap<>();

    Definitions(CompilationUnitTree unit) {
      super(unit);
    }

    String define(Tree tree, String prefix, String name, String kind) {
      String qualified = prefix + name, id = file + "#" + qualified, key = kind + " " + id;
      owners.put(tree, id);
      Element element = trees.getElement(getCurrentPath());
      if (element != null) ids.put(element, id);
      if (!definitions.containsKey(key)) {
        definitions.put(key, object("file", file, "name", name, "qualified", qualified, "kind", kind,
            "start", firstLine(tree), "end", lastLine(tree)));
        lastOf.put(key, tree);
      } else if (getCurrentPath().getParentPath().getLeaf() instanceof ClassTree type) {
        int index = type.getMembers().indexOf(tree);
        if (index > 0 && type.getMembers().get(index - 1) == lastOf.get(key)) {
          definitions.get(key).put("end", lastLine(tree));
          lastOf.put(key, tree);
        }
      }
      return qualified + ".";
    }

    @Override
    public Void visitClass(ClassTree tree, String prefix) {
      String kind = switch (tree.getKind()) {
        case INTERFACE, ANNOTATION_TYPE -> "interface";
        case ENUM -> "enum";
        default -> "class";
      };
      String name = tree.getSimpleName().toString();
      return super.visitClass(tree, name.isEmpty() ? prefix : define(tree, prefix, name, kind));
    }

    @Override
    public Void visitMethod(MethodTree tree, String prefix) {
      if (!written(tree)) return null;
      Name name = tree.getName();
      if (name.contentEquals("<init>")) name = ((ClassTree) getCurrentPath().getParentPath().getLeaf()).getSimpleName();
      return super.visitMethod(tree, define(tree, prefix, name.toString(), "method"));
    }
  }

  static class Edges extends FileScanner {
    Edges(CompilationUnitTree unit) {
      super(unit);
    }

    @Override
    public Void scan(Tree tree, String from) {
      return super.scan(tree, owners.getOrDefault(tree, from));
    }

    void addImport(Element type) {
      String id = ids.get(type);
      if (id != null && !id.startsWith(file + "#")) imports.add(object("from", file, "to", id.substring(0, id.lastIndexOf('#'))));
    }

    void noteName(Tree tree) {
      if (written(tree) && trees.getElement(getCurrentPath()) instanceof TypeElement type
          && type.getNestingKind() == NestingKind.TOP_LEVEL) addImport(type);
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, String from) {
      noteName(tree);
      return null;
    }

    // An import of a nested type or a static member names its top-level type on the way.
    @Override
    public Void visitMemberSelect(MemberSelectTree tree, String from) {
      noteName(tree);
      return super.visitMemberSelect(tree, from);
    }

    void addCall(String from, Tree callee, Element target, String kind) {
      long line = lastLine(callee);
      if (ids.containsKey(target)) {
        calls.add(object("from", from, "to", ids.get(target), "line", line, "kind", kind));
      } else if (target != null && target.asType().getKind() != TypeKind.ERROR && !ids.containsKey(target.getEnclosingElement())) {
        external++;
      } else {
        Object name = callee instanceof MemberSelectTree select ? select.getIdentifier() : callee;
        unresolved.add(object("from", from, "name", name.toString(), "line", line));
      }
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree tree, String from) {
      if (written(tree)) {
        Tree callee = tree.getMethodSelect();
        Element target = element(callee) instanceof ExecutableElement method ? method : null;
        boolean chained = target != null && target.getKind() == ElementKind.CONSTRUCTOR;
        addCall(from, callee, chained ? target.getEnclosingElement() : target, chained ? "super" : "call");
      }
      return super.visitMethodInvocation(tree, from);
    }

    @Override
    public Void visitNewClass(NewClassTree tree, String from) {
      Tree type = tree.getIdentifier();
      if (type instanceof ParameterizedTypeTree generic) type = generic.getType();
      if (type instanceof AnnotatedTypeTree annotated) type = annotated.getUnderlyingType();
      Element holder = getCurrentPath().getParentPath().getLeaf() instanceof VariableTree
          ? trees.getElement(getCurrentPath().getParentPath()) : null;
      if (written(type) && (holder == null || holder.getKind() != ElementKind.ENUM_CONSTANT)) {
        // In `outer.new Inner()` the name has no symbol, but the constructor has.
        Element target = element(type), constructor = trees.getElement(getCurrentPath());
        if (target == null && constructor != null && tree.getClassBody() == null) target = constructor.getEnclosingElement();
        addCall(from, type, target, "new");
      }
      return super.visitNewClass(tree, from);
    }
  }

  static Map<String, Object> object(Object... pairs) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) object.put((String) pairs[i], pairs[i + 1]);
    return object;
  }

  static String json(Object value) {
    if (value instanceof Map<?, ?> map)
      return map.entrySet().stream().map(e -> json(e.getKey()) + ":" + json(e.getValue())).collect(Collectors.joining(",", "{", "}"));
    if (value instanceof Collection<?> items) return items.stream().map(JavaOracle::json).collect(Collectors.joining(",", "[", "]"));
    if (!(value instanceof String text)) return value.toString();
    StringBuilder quoted = new StringBuilder("\"");
    for (char c : text.toCharArray()) quoted.append(c < ' ' || c > '~' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
    return quoted + "\"";
  }

  public static void main(String[] args) throws IOException {
    if (args.length < 1 || args.length > 2 || !Files.isDirectory(Path.of(args[0]))) {
      System.err.println("usage: java JavaOracle.java FOLDER [CLASSPATH]");
      System.exit(2);
    }
    root = Path.of(args[0]).toRealPath();
    List<Path> files;
    try (Stream<Path> all = Files.walk(root)) {
      // With module-info.java, javac would hide the class path and tests' libraries with it.
      files = all.filter(p -> p.toString().endsWith(".java") && !p.endsWith("module-info.java") && Files.isRegularFile(p)).sorted().toList();
    }
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    List<String> options = List.of("-proc:none", "-nowarn", "-Xmaxerrs", "1000000", "-XDshould-stop.ifError=FLOW",
        "-classpath", args.length > 1 ? args[1] : root.toString());
    JavacTask task = (JavacTask) compiler.getTask(null, manager, diagnostics, options, null, manager.getJavaFileObjectsFromPaths(files));
    trees = Trees.instance(task);
    Iterable<? extends CompilationUnitTree> units = task.parse();
    task.analyze();
    long errors = diagnostics.getDiagnostics().stream().filter(d -> d.getKind() == Diagnostic.Kind.ERROR).count();
    for (CompilationUnitTree unit : units) new Definitions(unit).scan(new TreePath(unit), "");
    for (CompilationUnitTree unit : units) {
      Edges edges = new Edges(unit);
      edges.scan(new TreePath(unit), edges.file + "#");
    }
    int sites = calls.size() + external + unresolved.size();
    Object counts = object("javac", Runtime.version().toString(), "files", files.size(), "errors", errors,
        "definitions", definitions.size(), "imports", imports.size(), "calls", calls.size(),
        "distinctEdges", calls.stream().map(c -> c.get("from") + " " + c.get("to")).distinct().count(),
        "sites", sites, "resolvedSites", calls.size(), "externalSites", external, "unresolvedSites", unresolved.size(),
        "unjudgedShare", Math.round(1e4 * unresolved.size() / Math.max(sites, 1)) / 1e4);
    System.err.println(json(counts));
    System.out.println(json(object("counts", counts, "definitions", definitions.values(), "imports", imports, "calls", calls, "unresolved", unresolved)));
  }
}
