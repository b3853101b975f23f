import java.io.*; import java.util.function.*;

class AtomicBoolean implements Serializable { boolean get(); boolean getAndSet(boolean v); boolean compareAndSet(boolean a, boolean b); }
class AtomicInteger extends Number { int get(); int incrementAndGet(); int decrementAndGet(); int getAndIncrement(); int getAndDecrement(); int addAndGet(int n); int getAndAdd(int n); int getAndSet(int n); int updateAndGet(IntUnaryOperator f); boolean compareAndSet(int a, int b); }
class AtomicLong extends Number { long get(); long incrementAndGet(); long decrementAndGet(); long getAndIncrement(); long getAndDecrement(); long addAndGet(long n); long getAndAdd(long n); long getAndSet(long n); long updateAndGet(LongUnaryOperator f); boolean compareAndSet(long a, long b); }
class AtomicIntegerArray implements Serializable { int get(int i); int length(); } class AtomicLongArray implements Serializable { long get(int i); int length(); }
class LongAdder extends Number { long sum(); }
class AtomicReference<V> implements Serializable { AtomicReference() {} AtomicReference(V v) {} V get(); void set(V v); V getAndSet(V v); V updateAndGet(UnaryOperator<V> f); V getAndUpdate(UnaryOperator<V> f); V accumulateAndGet(V v, BinaryOperator<V> f); boolean compareAndSet(V a, V b); }
class AtomicReferenceArray<E> implements Serializable { E get(int i); E getAndSet(int i, E e); int length(); }
