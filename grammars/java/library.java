// The JDK's types, as far as their type arguments matter. `__element__` is what a for loop yields.
// A functional interface's own method comes first, and is its only one without a body.

class Array<T> {
  T __element__;
  int length;
  T __index__() {}
  T[] clone() {}
}

interface Runnable { void run(); }
interface Callable<V> { V call(); }
interface Supplier<T> { T get(); }
interface Consumer<T> { void accept(T value); }
interface BiConsumer<T, U> { void accept(T first, U second); }
interface BiPredicate<T, U> { boolean test(T first, U second); }
interface BiFunction<T, U, R> { R apply(T first, U second); }
interface ToIntFunction<T> { int applyAsInt(T value); }
interface ToLongFunction<T> { long applyAsLong(T value); }
interface ToDoubleFunction<T> { double applyAsDouble(T value); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}

interface Function<T, R> {
  R apply(T value);
  default <V> Function<T, V> andThen(Function<R, V> next) {}
}

interface Predicate<T> {
  boolean test(T value);
  default Predicate<T> and(Predicate<T> other) {}
  default Predicate<T> or(Predicate<T> other) {}
  default Predicate<T> negate() {}
}

interface Comparator<T> {
  int compare(T first, T second);
  default Comparator<T> reversed() {}
  default <U> Comparator<T> thenComparing(Function<T, U> key) {}
  static <T, U> Comparator<T> comparing(Function<T, U> key) {}
  static <T> Comparator<T> comparingInt(ToIntFunction<T> key) {}
}

interface Iterator<T> { T next(); }
interface ListIterator<T> extends Iterator<T> { T previous(); }
interface Enumeration<T> { T nextElement(); }

interface Iterable<T> {
  T __element__;
  Iterator<T> iterator();
  default void forEach(Consumer<T> action) {}
}

interface Collection<T> extends Iterable<T> {
  int size();
  boolean removeIf(Predicate<T> test);
  Stream<T> stream();
  Stream<T> parallelStream();
  T[] toArray(T[] into);
}

interface List<T> extends Collection<T> {
  T get(int index);
  T getFirst();
  T getLast();
  T set(int index, T value);
  T remove(int index);
  T removeFirst();
  T removeLast();
  List<T> subList(int from, int to);
  List<T> reversed();
  ListIterator<T> listIterator();
  void sort(Comparator<T> order);
  void replaceAll(UnaryOperator<T> change);
  static <E> List<E> of(E... items) {}
  static <E> List<E> copyOf(Collection<E> items) {}
}

interface Set<T> extends Collection<T> {
  static <E> Set<E> of(E... items) {}
  static <E> Set<E> copyOf(Collection<E> items) {}
}

interface SortedSet<T> extends Set<T> {
  T first();
  T last();
}

interface NavigableSet<T> extends SortedSet<T> {
  T floor(T value);
  T ceiling(T value);
  T pollFirst();
  T pollLast();
}

interface Queue<T> extends Collection<T> {
  T element();
  T peek();
  T poll();
  T remove();
}

interface BlockingQueue<T> extends Queue<T> { T take(); }

interface Deque<T> extends Queue<T> {
  T pop();
  T getFirst();
  T getLast();
  T peekFirst();
  T peekLast();
  T pollFirst();
  T pollLast();
  T removeFirst();
  T removeLast();
  Iterator<T> descendingIterator();
}

interface Map<K, V> {
  interface Entry<K, V> {
    K getKey();
    V getValue();
    V setValue(V value);
  }

  V get(Object key);
  V getOrDefault(Object key, V otherwise);
  V put(K key, V value);
  V putIfAbsent(K key, V value);
  V remove(Object key);
  V compute(K key, BiFunction<K, V, V> change);
  V computeIfAbsent(K key, Function<K, V> create);
  V computeIfPresent(K key, BiFunction<K, V, V> change);
  V merge(K key, V value, BiFunction<V, V, V> combine);
  Set<K> keySet();
  Collection<V> values();
  Set<Map.Entry<K, V>> entrySet();
  void forEach(BiConsumer<K, V> action);
  static <A, B> Map<A, B> of(A key, B value, Object... more) {}
  static <A, B> Map<A, B> copyOf(Map<A, B> map) {}
}

interface SortedMap<K, V> extends Map<K, V> {
  K firstKey();
  K lastKey();
}

interface NavigableMap<K, V> extends SortedMap<K, V> {
  Map.Entry<K, V> firstEntry();
  Map.Entry<K, V> lastEntry();
  Map.Entry<K, V> floorEntry(K key);
  Map.Entry<K, V> ceilingEntry(K key);
}

interface ConcurrentMap<K, V> extends Map<K, V> {}

class AbstractCollection<T> implements Collection<T> {}
class AbstractList<T> implements List<T> {}
class AbstractSet<T> implements Set<T> {}
class AbstractMap<K, V> implements Map<K, V> {}
class ArrayList<T> implements List<T> { ArrayList(Collection<T> items) {} }
class LinkedList<T> implements List<T>, Deque<T> { LinkedList(Collection<T> items) {} }
class CopyOnWriteArrayList<T> implements List<T> {}
class Vector<T> implements List<T> {}
class Stack<T> extends Vector<T> { T peek() {} T pop() {} }
class HashSet<T> implements Set<T> { HashSet(Collection<T> items) {} }
class LinkedHashSet<T> extends HashSet<T> {}
class TreeSet<T> implements NavigableSet<T> {}
class EnumSet<T> implements Set<T> {}
class ArrayDeque<T> implements Deque<T> {}
class PriorityQueue<T> implements Queue<T> {}
class ConcurrentLinkedQueue<T> implements Queue<T> {}
class ArrayBlockingQueue<T> implements BlockingQueue<T> {}
class LinkedBlockingQueue<T> implements BlockingQueue<T> {}
class HashMap<K, V> implements Map<K, V> { HashMap(Map<K, V> map) {} }
class LinkedHashMap<K, V> extends HashMap<K, V> {}
class TreeMap<K, V> implements NavigableMap<K, V> {}
class EnumMap<K, V> implements Map<K, V> {}
class IdentityHashMap<K, V> implements Map<K, V> {}
class WeakHashMap<K, V> implements Map<K, V> {}
class Hashtable<K, V> implements Map<K, V> {}
class ConcurrentHashMap<K, V> implements ConcurrentMap<K, V> {}

class Optional<T> {
  static <E> Optional<E> of(E value) {}
  static <E> Optional<E> ofNullable(E value) {}
  T get() {}
  T orElse(T otherwise) {}
  T orElseGet(Supplier<T> otherwise) {}
  T orElseThrow(Object... error) {}
  Optional<T> or(Supplier<Optional<T>> otherwise) {}
  Optional<T> filter(Predicate<T> test) {}
  <R> Optional<R> map(Function<T, R> change) {}
  <R> Optional<R> flatMap(Function<T, Optional<R>> change) {}
  void ifPresent(Consumer<T> action) {}
  void ifPresentOrElse(Consumer<T> action, Runnable otherwise) {}
  Stream<T> stream() {}
}

interface Stream<T> {
  T __element__;
  static <E> Stream<E> of(E... items) {}
  static <E> Stream<E> concat(Stream<E> first, Stream<E> second) {}
  Stream<T> filter(Predicate<T> test);
  Stream<T> takeWhile(Predicate<T> test);
  Stream<T> dropWhile(Predicate<T> test);
  Stream<T> peek(Consumer<T> action);
  Stream<T> distinct();
  Stream<T> parallel();
  Stream<T> sorted();
  Stream<T> sorted(Comparator<T> order);
  Stream<T> limit(long count);
  Stream<T> skip(long count);
  <R> Stream<R> map(Function<T, R> change);
  <R> Stream<R> flatMap(Function<T, Stream<R>> change);
  IntStream mapToInt(ToIntFunction<T> change);
  LongStream mapToLong(ToLongFunction<T> change);
  DoubleStream mapToDouble(ToDoubleFunction<T> change);
  void forEach(Consumer<T> action);
  void forEachOrdered(Consumer<T> action);
  boolean anyMatch(Predicate<T> test);
  boolean allMatch(Predicate<T> test);
  boolean noneMatch(Predicate<T> test);
  Optional<T> findFirst();
  Optional<T> findAny();
  Optional<T> min(Comparator<T> order);
  Optional<T> max(Comparator<T> order);
  Optional<T> reduce(BinaryOperator<T> combine);
  T reduce(T start, BinaryOperator<T> combine);
  Iterator<T> iterator();
  List<T> toList();
}

class Class<T> {
  T cast(Object value) {}
  T newInstance() {}
  T[] getEnumConstants() {}
  String getName() {}
  String getSimpleName() {}
  Class<?> getSuperclass() {}
  Class<?> getComponentType() {}
  <A> A getAnnotation(Class<A> type) {}
}

class Enum<E> {
  static E[] values() {}
  static E valueOf(String name) {}
  static <T> T valueOf(Class<T> type, String name) {}
  String name() {}
  int ordinal() {}
}

class ThreadLocal<T> {
  static <E> ThreadLocal<E> withInitial(Supplier<E> create) {}
  T get() {}
}

class Reference<T> { T get() {} }
class WeakReference<T> extends Reference<T> {}
class SoftReference<T> extends Reference<T> {}

class AtomicReference<T> {
  AtomicReference(T value) {}
  T get() {}
  T getAndSet(T value) {}
  T getAndUpdate(UnaryOperator<T> change) {}
  T updateAndGet(UnaryOperator<T> change) {}
}

class ServiceLoader<T> implements Iterable<T> {
  static <E> ServiceLoader<E> load(Class<E> type, Object... loader) {}
}

interface Future<T> { T get(Object... timeout); }

interface CompletionStage<T> {
  <R> CompletableFuture<R> thenApply(Function<T, R> change);
  <R> CompletableFuture<R> thenApplyAsync(Function<T, R> change, Object... executor);
  <R> CompletableFuture<R> thenCompose(Function<T, CompletionStage<R>> change);
  <R> CompletableFuture<R> handle(BiFunction<T, Throwable, R> change);
  CompletableFuture<Void> thenAccept(Consumer<T> action);
  CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> action);
  CompletableFuture<T> exceptionally(Function<Throwable, T> recover);
  CompletableFuture<T> toCompletableFuture();
}

class CompletableFuture<T> implements Future<T>, CompletionStage<T> {
  static <E> CompletableFuture<E> completedFuture(E value) {}
  static <E> CompletableFuture<E> supplyAsync(Supplier<E> create, Object... executor) {}
  T join() {}
}

class Objects {
  static <T> T requireNonNull(T value, Object... message) {}
  static <T> T requireNonNullElse(T value, T otherwise) {}
}

class Arrays {
  static <T> List<T> asList(T... items) {}
  static <T> Stream<T> stream(T[] items) {}
  static <T> T[] copyOf(T[] items, int length) {}
  static <T> void sort(T[] items, Comparator<T> order) {}
}

class Collections {
  static <T> List<T> emptyList() {}
  static <T> Set<T> emptySet() {}
  static <K, V> Map<K, V> emptyMap() {}
  static <T> Set<T> singleton(T item) {}
  static <T> List<T> singletonList(T item) {}
  static <K, V> Map<K, V> singletonMap(K key, V value) {}
  static <T> Collection<T> unmodifiableCollection(Collection<T> items) {}
  static <T> List<T> unmodifiableList(List<T> items) {}
  static <T> Set<T> unmodifiableSet(Set<T> items) {}
  static <K, V> Map<K, V> unmodifiableMap(Map<K, V> map) {}
  static <T> List<T> synchronizedList(List<T> items) {}
  static <T> Set<T> synchronizedSet(Set<T> items) {}
  static <K, V> Map<K, V> synchronizedMap(Map<K, V> map) {}
  static <T> T min(Collection<T> items) {}
  static <T> T max(Collection<T> items) {}
  static <T> void sort(List<T> items, Comparator<T> order) {}
}

// An import is matched by its last name, so members that are imported on their own are repeated here.
interface Entry<K, V> extends Map.Entry<K, V> {}
<T> T requireNonNull(T value, Object... message) {}
<T> List<T> asList(T... items) {}
<T> List<T> singletonList(T item) {}
<T> List<T> unmodifiableList(List<T> items) {}
