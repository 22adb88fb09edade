// Kotlin's library, as far as type arguments matter. `__element__` is what a for loop yields.

interface Iterable<T> {
  val __element__: T
  fun iterator(): Iterator<T>
  fun forEach(action: (T) -> Unit)
  fun forEachIndexed(action: (Int, T) -> Unit)
  fun onEach(action: (T) -> Unit): List<T>
  fun <R> map(transform: (T) -> R): List<R>
  fun <R> mapNotNull(transform: (T) -> R): List<R>
  fun <R> mapIndexed(transform: (Int, T) -> R): List<R>
  fun <R> flatMap(transform: (T) -> Iterable<R>): List<R>
  fun <R> fold(initial: R, operation: (R, T) -> R): R
  fun <R> filterIsInstance(): List<R>
  fun <K> groupBy(key: (T) -> K): Map<K, List<T>>
  fun <K> associateBy(key: (T) -> K): Map<K, T>
  fun joinToString(transform: (T) -> Any): String
  fun filter(action: (T) -> Any): List<T>
  fun filterNot(action: (T) -> Any): List<T>
  fun takeWhile(action: (T) -> Any): List<T>
  fun dropWhile(action: (T) -> Any): List<T>
  fun sortedBy(action: (T) -> Any): List<T>
  fun sortedByDescending(action: (T) -> Any): List<T>
  fun distinctBy(action: (T) -> Any): List<T>
  fun first(action: (T) -> Any): T
  fun firstOrNull(action: (T) -> Any): T
  fun last(action: (T) -> Any): T
  fun lastOrNull(action: (T) -> Any): T
  fun single(action: (T) -> Any): T
  fun singleOrNull(action: (T) -> Any): T
  fun find(action: (T) -> Any): T
  fun findLast(action: (T) -> Any): T
  fun minBy(action: (T) -> Any): T
  fun maxBy(action: (T) -> Any): T
  fun minByOrNull(action: (T) -> Any): T
  fun maxByOrNull(action: (T) -> Any): T
  fun any(test: (T) -> Boolean): Boolean
  fun all(test: (T) -> Boolean): Boolean
  fun none(test: (T) -> Boolean): Boolean
  fun count(action: (T) -> Any): Int
  fun sumOf(action: (T) -> Any): Int
  fun indexOfFirst(action: (T) -> Any): Int
  fun toList(): List<T>
  fun toMutableList(): List<T>
  fun toSet(): List<T>
  fun asSequence(): List<T>
  fun sorted(): List<T>
  fun reversed(): List<T>
  fun distinct(): List<T>
  fun filterNotNull(): List<T>
  fun orEmpty(): List<T>
  fun take(count: Int): List<T>
  fun drop(count: Int): List<T>
  fun get(index: Int): T
  fun getOrNull(index: Int): T
  fun removeAt(index: Int): T
}

interface Iterator<T> {
  val __element__: T
  fun next(): T
}

interface Collection<T> : Iterable<T>
interface List<T> : Collection<T>
interface Set<T> : Collection<T>
interface MutableCollection<T> : Collection<T>
interface MutableList<T> : List<T>, MutableCollection<T>
interface MutableSet<T> : Set<T>, MutableCollection<T>
interface Sequence<T> : Iterable<T>
class Array<T> : Iterable<T>
class ArrayList<T> : MutableList<T>
class ArrayDeque<T> : MutableList<T>
class HashSet<T> : MutableSet<T>

interface Map<K, V> {
  val __element__: Entry<K, V>
  val entries: Set<Entry<K, V>>
  val keys: Set<K>
  val values: Collection<V>
  fun get(key: K): V
  fun getValue(key: K): V
  fun getOrPut(key: K, create: () -> V): V
  fun remove(key: K): V
  fun forEach(action: (Entry<K, V>) -> Unit)

  class Entry<K, V>(val key: K, val value: V)
}

interface MutableMap<K, V> : Map<K, V>
class HashMap<K, V> : MutableMap<K, V>
class LinkedHashMap<K, V> : MutableMap<K, V>
class Pair<A, B>(val first: A, val second: B)
class Lazy<T>(val value: T)

class Enum<E> {
  val entries: List<E>
  fun values(): Array<E>
  fun valueOf(name: String): E
}

fun <T> lazy(create: () -> T): Lazy<T>
fun <T> listOf(vararg items: T): List<T>
fun <T> setOf(vararg items: T): Set<T>
fun <T> arrayOf(vararg items: T): Array<T>
fun <T> sequenceOf(vararg items: T): Sequence<T>
fun <T> emptyList(): List<T>
fun <T> mutableListOf(vararg items: T): MutableList<T>
fun <T> mutableSetOf(vararg items: T): MutableSet<T>
fun <K, V> mapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <K, V> mutableMapOf(vararg pairs: Pair<K, V>): MutableMap<K, V>
fun <T> requireNotNull(value: T): T
fun <T> checkNotNull(value: T): T
fun <R> run(block: () -> R): R
