import java.io.*; import java.time.*; import java.util.function.*; import java.util.stream.*;

interface Iterator<E> { boolean hasNext(); E next(); default void remove(); default void forEachRemaining(Consumer<E> a); }
interface ListIterator<E> extends Iterator<E> { boolean hasPrevious(); E previous(); int nextIndex(); int previousIndex(); void set(E e); void add(E e); }
interface Enumeration<E> { boolean hasMoreElements(); E nextElement(); default Iterator<E> asIterator(); }
interface Spliterator<T> { int ORDERED, DISTINCT, SORTED, SIZED, NONNULL, IMMUTABLE; boolean tryAdvance(Consumer<T> a); void forEachRemaining(Consumer<T> a); Spliterator<T> trySplit(); long estimateSize(); int characteristics(); }
final class Spliterators { static <T> Spliterator<T> spliteratorUnknownSize(Iterator<T> i, int c); }
interface PrimitiveIterator<T, C> extends Iterator<T> { interface OfInt extends PrimitiveIterator<Integer, IntConsumer> { int nextInt(); } interface OfLong extends PrimitiveIterator<Long, LongConsumer> { long nextLong(); } interface OfDouble extends PrimitiveIterator<Double, DoubleConsumer> { double nextDouble(); } }
class ResourceBundle { static ResourceBundle getBundle(Object... a); String getString(String k); }
interface RandomAccess {} interface EventListener {}
interface Collection<E> extends Iterable<E> {
  int size(); boolean isEmpty(); boolean contains(Object o); boolean add(E e); boolean remove(Object o); void clear();
  boolean containsAll(Collection<?> c); boolean addAll(Collection<E> c); boolean removeAll(Collection<?> c); boolean retainAll(Collection<?> c); boolean removeIf(Predicate<E> p);
  Object[] toArray(); <T> T[] toArray(T[] a); <T> T[] toArray(IntFunction<T[]> f); Stream<E> stream(); Stream<E> parallelStream();
}
interface SequencedCollection<E> extends Collection<E> { E getFirst(); E getLast(); E removeFirst(); E removeLast(); void addFirst(E e); void addLast(E e); SequencedCollection<E> reversed(); }
interface List<E> extends SequencedCollection<E> {
  E get(int i); E set(int i, E e); void add(int i, E e); E remove(int i); boolean addAll(int i, Collection<E> c); int indexOf(Object o); int lastIndexOf(Object o); List<E> subList(int a, int b); List<E> reversed();
  ListIterator<E> listIterator(); ListIterator<E> listIterator(int i); void sort(Comparator<E> c); void replaceAll(UnaryOperator<E> f); static <T> List<T> of(T... a); static <T> List<T> copyOf(Collection<T> c);
}
interface Set<E> extends Collection<E> { static <T> Set<T> of(T... a); static <T> Set<T> copyOf(Collection<T> c); }
interface SequencedSet<E> extends SequencedCollection<E>, Set<E> {}
interface SortedSet<E> extends SequencedSet<E> { E first(); E last(); Comparator<E> comparator(); SortedSet<E> headSet(E e); SortedSet<E> tailSet(E e); SortedSet<E> subSet(E a, E b); }
interface NavigableSet<E> extends SortedSet<E> { E lower(E e); E floor(E e); E ceiling(E e); E higher(E e); E pollFirst(); E pollLast(); NavigableSet<E> descendingSet(); NavigableSet<E> headSet(E e, boolean b); NavigableSet<E> tailSet(E e, boolean b); NavigableSet<E> subSet(E a, boolean b, E c, boolean d); Iterator<E> descendingIterator(); }
interface Queue<E> extends Collection<E> { boolean offer(E e); E poll(); E peek(); E element(); E remove(); }
interface Deque<E> extends Queue<E>, SequencedCollection<E> { void push(E e); E pop(); E pollFirst(); E pollLast(); E peekFirst(); E peekLast(); boolean offerFirst(E e); boolean offerLast(E e); Iterator<E> descendingIterator(); }
class AbstractCollection<E> implements Collection<E> {}
class AbstractList<E> extends AbstractCollection<E> implements List<E> {} class AbstractSequentialList<E> extends AbstractList<E> {}
class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {} class AbstractQueue<E> extends AbstractCollection<E> implements Queue<E> {}
class ArrayList<E> extends AbstractList<E> implements RandomAccess, Cloneable, Serializable { ArrayList(int... n) {} ArrayList(Collection<E> c) {} }
class LinkedList<E> extends AbstractSequentialList<E> implements Deque<E>, Cloneable, Serializable { LinkedList() {} LinkedList(Collection<E> c) {} }
class Vector<E> extends AbstractList<E> implements RandomAccess, Cloneable, Serializable { E elementAt(int i); E firstElement(); E lastElement(); Enumeration<E> elements(); }
class Stack<E> extends Vector<E> { E push(E e); E pop(); E peek(); boolean empty(); }
class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable, Serializable { ArrayDeque(int... n) {} ArrayDeque(Collection<E> c) {} }
class PriorityQueue<E> extends AbstractQueue<E> implements Serializable { PriorityQueue(int... n) {} PriorityQueue(Collection<E> c) {} PriorityQueue(Comparator<E> c) {} PriorityQueue(int n, Comparator<E> c) {} }
class HashSet<E> extends AbstractSet<E> implements Cloneable, Serializable { HashSet(float... n) {} HashSet(Collection<E> c) {} }
class LinkedHashSet<E> extends HashSet<E> implements SequencedSet<E> { LinkedHashSet(float... n) {} LinkedHashSet(Collection<E> c) {} }
class TreeSet<E> extends AbstractSet<E> implements NavigableSet<E>, Cloneable, Serializable { TreeSet() {} TreeSet(Collection<E> c) {} TreeSet(Comparator<E> c) {} }
class EnumSet<E> extends AbstractSet<E> implements Cloneable, Serializable { static <T> EnumSet<T> of(T... a); static <T> EnumSet<T> allOf(Class<T> c); static <T> EnumSet<T> noneOf(Class<T> c); static <T> EnumSet<T> copyOf(Collection<T> c); static <T> EnumSet<T> complementOf(EnumSet<T> s); static <T> EnumSet<T> range(T a, T b); }
interface Map<K, V> {
  interface Entry<K, V> { K getKey(); V getValue(); V setValue(V v); static <A, B> Comparator<Entry<A, B>> comparingByKey(Comparator<A>... c); static <A, B> Comparator<Entry<A, B>> comparingByValue(Comparator<B>... c); }
  int size(); boolean isEmpty(); boolean containsKey(Object k); boolean containsValue(Object v); void clear(); Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet();
  V get(Object k); V getOrDefault(Object k, V v); V put(K k, V v); V putIfAbsent(K k, V v); void putAll(Map<K, V> m); V remove(Object k); boolean remove(Object k, Object v); V replace(K k, V v); boolean replace(K k, V a, V b);
  V computeIfAbsent(K k, Function<K, V> f); V computeIfPresent(K k, BiFunction<K, V, V> f); V compute(K k, BiFunction<K, V, V> f); V merge(K k, V v, BiFunction<V, V, V> f); void forEach(BiConsumer<K, V> a); void replaceAll(BiFunction<K, V, V> f);
  static <A, B> Map<A, B> of(); static <A, B> Map<A, B> of(A k, B v, Object... a); static <A, B> Map<A, B> ofEntries(Entry<A, B>... e); static <A, B> Map<A, B> copyOf(Map<A, B> m); static <A, B> Entry<A, B> entry(A k, B v);
}
interface SequencedMap<K, V> extends Map<K, V> { Entry<K, V> firstEntry(); Entry<K, V> lastEntry(); Entry<K, V> pollFirstEntry(); Entry<K, V> pollLastEntry(); SequencedMap<K, V> reversed(); SequencedCollection<V> sequencedValues(); SequencedSet<K> sequencedKeySet(); }
interface SortedMap<K, V> extends SequencedMap<K, V> { K firstKey(); K lastKey(); SortedMap<K, V> headMap(K k); SortedMap<K, V> tailMap(K k); SortedMap<K, V> subMap(K a, K b); }
interface NavigableMap<K, V> extends SortedMap<K, V> { Entry<K, V> floorEntry(K k); Entry<K, V> ceilingEntry(K k); Entry<K, V> lowerEntry(K k); Entry<K, V> higherEntry(K k); K floorKey(K k); K ceilingKey(K k); K lowerKey(K k); K higherKey(K k); NavigableMap<K, V> descendingMap(); NavigableMap<K, V> subMap(K a, boolean b, K c, boolean d); NavigableSet<K> navigableKeySet(); NavigableMap<K, V> headMap(K k, boolean b); NavigableMap<K, V> tailMap(K k, boolean b); }
class AbstractMap<K, V> implements Map<K, V> { class SimpleEntry<K, V> implements Entry<K, V>, Serializable { SimpleEntry(K k, V v) {} } class SimpleImmutableEntry<K, V> implements Entry<K, V>, Serializable { SimpleImmutableEntry(K k, V v) {} } }
class HashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable { HashMap(float... n) {} HashMap(Map<K, V> m) {} }
class LinkedHashMap<K, V> extends HashMap<K, V> implements SequencedMap<K, V> { LinkedHashMap(Object... a) {} LinkedHashMap(Map<K, V> m) {} }
class TreeMap<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V>, Cloneable, Serializable { TreeMap() {} TreeMap(Map<K, V> m) {} TreeMap(Comparator<K> c) {} }
class EnumMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable {} class IdentityHashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable {} class WeakHashMap<K, V> extends AbstractMap<K, V> {}
class Hashtable<K, V> implements Map<K, V>, Cloneable, Serializable { Enumeration<K> keys(); Enumeration<V> elements(); }
class Properties extends Hashtable<Object, Object> { String getProperty(String k); String getProperty(String k, String v); Set<String> stringPropertyNames(); }
interface Comparator<T> {
  int compare(T a, T b); default Comparator<T> reversed(); default Comparator<T> thenComparing(Comparator<T> c); default <U> Comparator<T> thenComparing(Function<T, U> f); default <U> Comparator<T> thenComparing(Function<T, U> f, Comparator<U> c);
  default Comparator<T> thenComparingInt(ToIntFunction<T> f); default Comparator<T> thenComparingLong(ToLongFunction<T> f); default Comparator<T> thenComparingDouble(ToDoubleFunction<T> f);
  static <A, U> Comparator<A> comparing(Function<A, U> f); static <A, U> Comparator<A> comparing(Function<A, U> f, Comparator<U> c);
  static <A> Comparator<A> comparingInt(ToIntFunction<A> f); static <A> Comparator<A> comparingLong(ToLongFunction<A> f); static <A> Comparator<A> comparingDouble(ToDoubleFunction<A> f);
  static <A> Comparator<A> naturalOrder(); static <A> Comparator<A> reverseOrder(); static <A> Comparator<A> nullsFirst(Comparator<A> c); static <A> Comparator<A> nullsLast(Comparator<A> c);
}
final class Optional<T> {
  T get(); T orElse(T v); T orElseGet(Supplier<T> s); T orElseThrow(); <X> T orElseThrow(Supplier<X> s); boolean isPresent(); boolean isEmpty(); void ifPresent(Consumer<T> a); void ifPresentOrElse(Consumer<T> a, Runnable r);
  Optional<T> filter(Predicate<T> p); Optional<T> or(Supplier<Optional<T>> s); <U> Optional<U> map(Function<T, U> f); <U> Optional<U> flatMap(Function<T, Optional<U>> f); Stream<T> stream();
  static <U> Optional<U> of(U v); static <U> Optional<U> ofNullable(U v); static <U> Optional<U> empty();
}
final class OptionalInt { int getAsInt(); int orElse(int v); int orElseThrow(Object... s); boolean isPresent(); void ifPresent(IntConsumer a); }
final class OptionalLong { long getAsLong(); long orElse(long v); long orElseThrow(Object... s); boolean isPresent(); void ifPresent(LongConsumer a); }
final class OptionalDouble { double getAsDouble(); double orElse(double v); double orElseThrow(Object... s); boolean isPresent(); void ifPresent(DoubleConsumer a); }
final class Objects { static <T> T requireNonNull(T v); static <T> T requireNonNull(T v, String m); static <T> T requireNonNull(T v, Supplier<String> m); static <T> T requireNonNullElse(T v, T w); static <T> T requireNonNullElseGet(T v, Supplier<T> s); static boolean equals(Object a, Object b); static boolean deepEquals(Object a, Object b); static boolean isNull(Object o); static boolean nonNull(Object o); static int hash(Object... a); static int hashCode(Object o); static String toString(Object o, String... d); }
final class Arrays {
  static <T> List<T> asList(T... a); static <T> Stream<T> stream(T[] a, int... r); static IntStream stream(int[] a, int... r); static LongStream stream(long[] a, int... r); static DoubleStream stream(double[] a, int... r);
  static <A> A copyOf(A a, int n); static <A> A copyOfRange(A a, int from, int to); static void sort(Object a, int... r); static <T> void sort(T[] a, Comparator<T> c); static <T> void setAll(T[] a, IntFunction<T> f);
  static String toString(Object a); static String deepToString(Object a); static boolean equals(Object a, Object b); static int hashCode(Object a); static int binarySearch(Object... a);
}
final class Collections {
  List EMPTY_LIST; Set EMPTY_SET; Map EMPTY_MAP; static <T> List<T> emptyList(); static <T> Set<T> emptySet(); static <K, V> Map<K, V> emptyMap(); static <T> Iterator<T> emptyIterator();
  static <T> List<T> singletonList(T v); static <T> Set<T> singleton(T v); static <K, V> Map<K, V> singletonMap(K k, V v); static <T> List<T> nCopies(int n, T v); static <T> ArrayList<T> list(Enumeration<T> e); static <T> Enumeration<T> enumeration(Collection<T> c);
  static <T> Collection<T> unmodifiableCollection(Collection<T> c); static <T> List<T> unmodifiableList(List<T> c); static <T> Set<T> unmodifiableSet(Set<T> c); static <K, V> Map<K, V> unmodifiableMap(Map<K, V> m); static <T> SortedSet<T> unmodifiableSortedSet(SortedSet<T> c); static <K, V> SortedMap<K, V> unmodifiableSortedMap(SortedMap<K, V> m);
  static <T> Collection<T> synchronizedCollection(Collection<T> c); static <T> List<T> synchronizedList(List<T> c); static <T> Set<T> synchronizedSet(Set<T> c); static <K, V> Map<K, V> synchronizedMap(Map<K, V> m); static <T> Set<T> newSetFromMap(Map<T, Boolean> m);
  static <T> void sort(List<T> l, Comparator<T>... c); static <T> T max(Collection<T> l, Comparator<T>... c); static <T> T min(Collection<T> l, Comparator<T>... c); static <T> int binarySearch(List<T> l, T v, Comparator<T>... c); static <T> Comparator<T> reverseOrder(Comparator<T>... c); static boolean addAll(Object... a);
}
final class ServiceLoader<S> implements Iterable<S> { static <T> ServiceLoader<T> load(Class<T> c, ClassLoader... l); Optional<S> findFirst(); Stream<Provider<S>> stream(); interface Provider<S> extends Supplier<S> { Class<S> type(); } }
final class StringJoiner { StringJoiner add(CharSequence s); int length(); }
class StringTokenizer implements Enumeration<Object> { String nextToken(String... d); boolean hasMoreTokens(); int countTokens(); }
final class Scanner implements Iterator<String>, Closeable { String nextLine(); int nextInt(); long nextLong(); double nextDouble(); boolean hasNextLine(); Scanner useDelimiter(Object d); }
class Random implements Serializable { int nextInt(int... a); long nextLong(long... a); double nextDouble(double... a); float nextFloat(); boolean nextBoolean(); IntStream ints(long... a); }
final class UUID implements Comparable<UUID>, Serializable { static UUID randomUUID(); static UUID fromString(String s); }
final class Locale implements Cloneable, Serializable { Locale ROOT, ENGLISH, US, UK, FRENCH, GERMAN; static Locale getDefault(); static Locale forLanguageTag(String s); String getLanguage(); String getCountry(); }
class Date implements Comparable<Date>, Cloneable, Serializable { long getTime(); Instant toInstant(); static Date from(Instant i); boolean before(Date d); boolean after(Date d); }
class Calendar implements Comparable<Calendar>, Cloneable, Serializable { static Calendar getInstance(Object... a); Date getTime(); long getTimeInMillis(); int get(int f); }
class GregorianCalendar extends Calendar {} class TimeZone implements Cloneable, Serializable { static TimeZone getTimeZone(Object id); static TimeZone getDefault(); ZoneId toZoneId(); }
class BitSet implements Cloneable, Serializable { boolean get(int i); BitSet get(int a, int b); int cardinality(); int nextSetBit(int i); }
class Base64 { static Encoder getEncoder(); static Encoder getUrlEncoder(); static Decoder getDecoder(); static Decoder getUrlDecoder(); class Encoder { String encodeToString(byte[] b); byte[] encode(byte[] b); Encoder withoutPadding(); } class Decoder { byte[] decode(String s); byte[] decode(byte[] b); } }
class TimerTask implements Runnable { boolean cancel(); } class EventObject implements Serializable { Object getSource(); }
class NoSuchElementException extends RuntimeException {} class ConcurrentModificationException extends RuntimeException {}
