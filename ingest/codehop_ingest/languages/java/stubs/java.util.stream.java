import java.util.*; import java.util.function.*;

interface BaseStream<T, S> extends AutoCloseable { Iterator<T> iterator(); Spliterator<T> spliterator(); S parallel(); S sequential(); S unordered(); S onClose(Runnable r); boolean isParallel(); }
interface Stream<T> extends BaseStream<T, Stream<T>> {
  Stream<T> filter(Predicate<T> p); Stream<T> takeWhile(Predicate<T> p); Stream<T> dropWhile(Predicate<T> p); Stream<T> peek(Consumer<T> a); Stream<T> distinct(); Stream<T> sorted(); Stream<T> sorted(Comparator<T> c); Stream<T> limit(long n); Stream<T> skip(long n);
  <R> Stream<R> map(Function<T, R> f); <R> Stream<R> flatMap(Function<T, Stream<R>> f); <R> Stream<R> mapMulti(BiConsumer<T, Consumer<R>> f);
  IntStream mapToInt(ToIntFunction<T> f); LongStream mapToLong(ToLongFunction<T> f); DoubleStream mapToDouble(ToDoubleFunction<T> f); IntStream flatMapToInt(Function<T, IntStream> f); LongStream flatMapToLong(Function<T, LongStream> f);
  void forEach(Consumer<T> a); void forEachOrdered(Consumer<T> a); boolean anyMatch(Predicate<T> p); boolean allMatch(Predicate<T> p); boolean noneMatch(Predicate<T> p); long count();
  Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> c); Optional<T> max(Comparator<T> c); Optional<T> reduce(BinaryOperator<T> f); T reduce(T v, BinaryOperator<T> f); <U> U reduce(U v, BiFunction<U, T, U> f, BinaryOperator<U> g);
  <R, A> R collect(Collector<T, A, R> c); <R> R collect(Supplier<R> s, BiConsumer<R, T> f, BiConsumer<R, R> g); List<T> toList(); Object[] toArray(); <A> A[] toArray(IntFunction<A[]> f);
  static <U> Stream<U> of(U... a); static <U> Stream<U> ofNullable(U v); static <U> Stream<U> empty(); static <U> Stream<U> concat(Stream<U> a, Stream<U> b); static <U> Stream<U> generate(Supplier<U> s);
  static <U> Stream<U> iterate(U v, UnaryOperator<U> f); static <U> Stream<U> iterate(U v, Predicate<U> p, UnaryOperator<U> f); static <U> Builder<U> builder();
  interface Builder<T> extends Consumer<T> { Builder<T> add(T v); Stream<T> build(); }
}
interface IntStream extends BaseStream<Integer, IntStream> {
  <R> R collect(Supplier<R> s, ObjIntConsumer<R> f, BiConsumer<R, R> g); int reduce(int v, IntBinaryOperator f); OptionalInt reduce(IntBinaryOperator f);
  IntStream filter(IntPredicate p); IntStream map(IntUnaryOperator f); IntStream flatMap(IntFunction<IntStream> f); IntStream sorted(); IntStream distinct(); IntStream limit(long n); IntStream skip(long n); <R> Stream<R> mapToObj(IntFunction<R> f); Stream<Integer> boxed();
  void forEach(IntConsumer a); boolean anyMatch(IntPredicate p); boolean allMatch(IntPredicate p); boolean noneMatch(IntPredicate p); int sum(); long count(); OptionalInt min(); OptionalInt max(); OptionalInt findFirst(); OptionalDouble average(); int[] toArray();
  static IntStream of(int... a); static IntStream range(int a, int b); static IntStream rangeClosed(int a, int b); static IntStream iterate(Object... a);
}
interface LongStream extends BaseStream<Long, LongStream> {
  <R> R collect(Supplier<R> s, ObjLongConsumer<R> f, BiConsumer<R, R> g); long reduce(long v, LongBinaryOperator f); OptionalLong reduce(LongBinaryOperator f);
  LongStream filter(LongPredicate p); LongStream map(LongUnaryOperator f); <R> Stream<R> mapToObj(LongFunction<R> f); Stream<Long> boxed(); void forEach(LongConsumer a); long sum(); long count(); OptionalLong min(); OptionalLong max(); OptionalDouble average(); long[] toArray();
  static LongStream of(long... a); static LongStream range(long a, long b); static LongStream rangeClosed(long a, long b);
}
interface DoubleStream extends BaseStream<Double, DoubleStream> {
  <R> R collect(Supplier<R> s, ObjDoubleConsumer<R> f, BiConsumer<R, R> g); double reduce(double v, DoubleBinaryOperator f); OptionalDouble reduce(DoubleBinaryOperator f);
  DoubleStream filter(DoublePredicate p); DoubleStream map(DoubleUnaryOperator f); <R> Stream<R> mapToObj(DoubleFunction<R> f); Stream<Double> boxed(); void forEach(DoubleConsumer a); double sum(); OptionalDouble min(); OptionalDouble max(); OptionalDouble average(); double[] toArray(); static DoubleStream of(double... a);
}
interface Collector<T, A, R> { Supplier<A> supplier(); BiConsumer<A, T> accumulator(); BinaryOperator<A> combiner(); Function<A, R> finisher();
  enum Characteristics { CONCURRENT, UNORDERED, IDENTITY_FINISH }
  static <U, B> Collector<U, B, B> of(Supplier<B> s, BiConsumer<B, U> f, BinaryOperator<B> g, Characteristics... c);
  static <U, B, S> Collector<U, B, S> of(Supplier<B> s, BiConsumer<B, U> f, BinaryOperator<B> g, Function<B, S> h, Characteristics... c);
}
final class Collectors {
  static <T> Collector<T, ?, List<T>> toList(); static <T> Collector<T, ?, List<T>> toUnmodifiableList(); static <T> Collector<T, ?, Set<T>> toSet(); static <T> Collector<T, ?, Set<T>> toUnmodifiableSet(); static <T, C> Collector<T, ?, C> toCollection(Supplier<C> s);
  static <T, K, V> Collector<T, ?, Map<K, V>> toMap(Function<T, K> k, Function<T, V> v, BinaryOperator<V>... m); static <T, K, V, M> Collector<T, ?, M> toMap(Function<T, K> k, Function<T, V> v, BinaryOperator<V> m, Supplier<M> s);
  static <T, K, V> Collector<T, ?, Map<K, V>> toUnmodifiableMap(Function<T, K> k, Function<T, V> v, BinaryOperator<V>... m); static <T, K, V> Collector<T, ?, Map<K, V>> toConcurrentMap(Function<T, K> k, Function<T, V> v, BinaryOperator<V>... m);
  static <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(Function<T, K> k); static <T, K, D> Collector<T, ?, Map<K, D>> groupingBy(Function<T, K> k, Collector<T, ?, D> c); static <T, K, D, M> Collector<T, ?, M> groupingBy(Function<T, K> k, Supplier<M> s, Collector<T, ?, D> c);
  static <T> Collector<T, ?, Map<Boolean, List<T>>> partitioningBy(Predicate<T> p); static <T, D> Collector<T, ?, Map<Boolean, D>> partitioningBy(Predicate<T> p, Collector<T, ?, D> c);
  static <T, U, R> Collector<T, ?, R> mapping(Function<T, U> f, Collector<U, ?, R> c); static <T, U, R> Collector<T, ?, R> flatMapping(Function<T, Stream<U>> f, Collector<U, ?, R> c); static <T, R> Collector<T, ?, R> filtering(Predicate<T> p, Collector<T, ?, R> c); static <T, R, S> Collector<T, ?, S> collectingAndThen(Collector<T, ?, R> c, Function<R, S> f);
  static Collector<CharSequence, ?, String> joining(CharSequence... a); static <T> Collector<T, ?, Long> counting(); static <T> Collector<T, ?, Optional<T>> minBy(Comparator<T> c); static <T> Collector<T, ?, Optional<T>> maxBy(Comparator<T> c); static <T> Collector<T, ?, Optional<T>> reducing(BinaryOperator<T> f); static <T> Collector<T, ?, T> reducing(T v, BinaryOperator<T> f);
  static <T> Collector<T, ?, Integer> summingInt(ToIntFunction<T> f); static <T> Collector<T, ?, Long> summingLong(ToLongFunction<T> f); static <T> Collector<T, ?, Double> summingDouble(ToDoubleFunction<T> f); static <T> Collector<T, ?, Double> averagingInt(ToIntFunction<T> f); static <T> Collector<T, ?, Double> averagingDouble(ToDoubleFunction<T> f);
}
final class StreamSupport { static <T> Stream<T> stream(Spliterator<T> s, boolean parallel); }
