interface Function<T, R> { R apply(T t); default <V> Function<T, V> andThen(Function<R, V> f); default <V> Function<V, R> compose(Function<V, T> f); static <U> Function<U, U> identity(); }
interface BiFunction<T, U, R> { R apply(T t, U u); default <V> BiFunction<T, U, V> andThen(Function<R, V> f); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Consumer<T> { void accept(T t); default Consumer<T> andThen(Consumer<T> c); }
interface BiConsumer<T, U> { void accept(T t, U u); default BiConsumer<T, U> andThen(BiConsumer<T, U> c); }
interface Supplier<T> { T get(); }
interface Predicate<T> { boolean test(T t); default Predicate<T> and(Predicate<T> p); default Predicate<T> or(Predicate<T> p); default Predicate<T> negate(); static <U> Predicate<U> not(Predicate<U> p); }
interface BiPredicate<T, U> { boolean test(T t, U u); default BiPredicate<T, U> and(BiPredicate<T, U> p); default BiPredicate<T, U> or(BiPredicate<T, U> p); default BiPredicate<T, U> negate(); }
interface BooleanSupplier { boolean getAsBoolean(); } interface IntSupplier { int getAsInt(); } interface LongSupplier { long getAsLong(); } interface DoubleSupplier { double getAsDouble(); }
interface IntConsumer { void accept(int v); } interface LongConsumer { void accept(long v); } interface DoubleConsumer { void accept(double v); }
interface IntPredicate { boolean test(int v); } interface LongPredicate { boolean test(long v); } interface DoublePredicate { boolean test(double v); }
interface IntFunction<R> { R apply(int v); } interface LongFunction<R> { R apply(long v); } interface DoubleFunction<R> { R apply(double v); }
interface ToIntFunction<T> { int applyAsInt(T t); } interface ToLongFunction<T> { long applyAsLong(T t); } interface ToDoubleFunction<T> { double applyAsDouble(T t); }
interface ToIntBiFunction<T, U> { int applyAsInt(T t, U u); } interface ToLongBiFunction<T, U> { long applyAsLong(T t, U u); } interface ToDoubleBiFunction<T, U> { double applyAsDouble(T t, U u); }
interface IntUnaryOperator { int applyAsInt(int v); } interface LongUnaryOperator { long applyAsLong(long v); } interface DoubleUnaryOperator { double applyAsDouble(double v); }
interface IntBinaryOperator { int applyAsInt(int a, int b); } interface LongBinaryOperator { long applyAsLong(long a, long b); } interface DoubleBinaryOperator { double applyAsDouble(double a, double b); }
interface ObjIntConsumer<T> { void accept(T t, int v); } interface ObjLongConsumer<T> { void accept(T t, long v); } interface ObjDoubleConsumer<T> { void accept(T t, double v); }
