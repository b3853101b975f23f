import java.io.*; import java.util.*; import java.util.function.*;

interface Callable<V> { V call(); }
interface Executor { void execute(Runnable r); }
interface ThreadFactory { Thread newThread(Runnable r); }
interface Future<V> { V get(); V get(long t, TimeUnit u); V resultNow(); boolean isDone(); boolean isCancelled(); boolean cancel(boolean b); }
interface ScheduledFuture<V> extends Future<V> {} interface RunnableFuture<V> extends Runnable, Future<V> {}
class FutureTask<V> implements RunnableFuture<V> { FutureTask(Callable<V> c) {} FutureTask(Runnable r, V v) {} }
class ForkJoinTask<V> implements Future<V>, Serializable { V join(); V invoke(); ForkJoinTask<V> fork(); } class RecursiveTask<V> extends ForkJoinTask<V> {} class RecursiveAction extends ForkJoinTask<Void> {}
interface ExecutorService extends Executor, AutoCloseable { <T> Future<T> submit(Callable<T> c); Future<?> submit(Runnable r); <T> Future<T> submit(Runnable r, T v); <T> List<Future<T>> invokeAll(Collection<Callable<T>> c, Object... t); <T> T invokeAny(Collection<Callable<T>> c, Object... t); void shutdown(); List<Runnable> shutdownNow(); boolean isShutdown(); boolean awaitTermination(long t, TimeUnit u); }
interface ScheduledExecutorService extends ExecutorService { <V> ScheduledFuture<V> schedule(Callable<V> c, long t, TimeUnit u); ScheduledFuture<?> schedule(Runnable r, long t, TimeUnit u); ScheduledFuture<?> scheduleAtFixedRate(Runnable r, long a, long b, TimeUnit u); ScheduledFuture<?> scheduleWithFixedDelay(Runnable r, long a, long b, TimeUnit u); }
class AbstractExecutorService implements ExecutorService {} class ThreadPoolExecutor extends AbstractExecutorService {} class ScheduledThreadPoolExecutor extends ThreadPoolExecutor implements ScheduledExecutorService {}
class ForkJoinPool extends AbstractExecutorService { static ForkJoinPool commonPool(); <T> T invoke(ForkJoinTask<T> t); }
final class Executors { static ExecutorService newFixedThreadPool(int n, ThreadFactory... f); static ExecutorService newCachedThreadPool(ThreadFactory... f); static ExecutorService newSingleThreadExecutor(ThreadFactory... f); static ExecutorService newVirtualThreadPerTaskExecutor(); static ScheduledExecutorService newScheduledThreadPool(int n, ThreadFactory... f); static ScheduledExecutorService newSingleThreadScheduledExecutor(ThreadFactory... f); static ThreadFactory defaultThreadFactory(); static <T> Callable<T> callable(Runnable r, T... v); }
interface CompletionService<V> { Future<V> submit(Callable<V> c); Future<V> take(); Future<V> poll(Object... t); } class ExecutorCompletionService<V> implements CompletionService<V> {}
// Each stage is declared to give a CompletableFuture, which saves declaring it twice.
interface CompletionStage<T> {
  <U> CompletableFuture<U> thenApply(Function<T, U> f); <U> CompletableFuture<U> thenApplyAsync(Function<T, U> f, Executor... e); <U> CompletableFuture<U> thenCompose(Function<T, CompletionStage<U>> f); <U> CompletableFuture<U> thenComposeAsync(Function<T, CompletionStage<U>> f, Executor... e);
  CompletableFuture<Void> thenAccept(Consumer<T> a); CompletableFuture<Void> thenAcceptAsync(Consumer<T> a, Executor... e); CompletableFuture<Void> thenRun(Runnable r); CompletableFuture<Void> thenRunAsync(Runnable r, Executor... e); <U, V> CompletableFuture<V> thenCombine(CompletionStage<U> s, BiFunction<T, U, V> f);
  <U> CompletableFuture<U> handle(BiFunction<T, Throwable, U> f); <U> CompletableFuture<U> handleAsync(BiFunction<T, Throwable, U> f, Executor... e); CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> a); CompletableFuture<T> whenCompleteAsync(BiConsumer<T, Throwable> a, Executor... e); CompletableFuture<T> exceptionally(Function<Throwable, T> f); CompletableFuture<T> toCompletableFuture();
}
class CompletableFuture<T> implements Future<T>, CompletionStage<T> { T join(); T getNow(T v); boolean complete(T v); CompletableFuture<T> orTimeout(long t, TimeUnit u); static <U> CompletableFuture<U> supplyAsync(Supplier<U> s, Executor... e); static CompletableFuture<Void> runAsync(Runnable r, Executor... e); static <U> CompletableFuture<U> completedFuture(U v); static <U> CompletableFuture<U> failedFuture(Throwable t); static CompletableFuture<Void> allOf(Object... f); static CompletableFuture<Object> anyOf(Object... f); }
interface ConcurrentMap<K, V> extends Map<K, V> {} interface ConcurrentNavigableMap<K, V> extends ConcurrentMap<K, V>, NavigableMap<K, V> {}
class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V>, Serializable { static <T> Set<T> newKeySet(int... n); }
class ConcurrentSkipListMap<K, V> extends AbstractMap<K, V> implements ConcurrentNavigableMap<K, V>, Serializable {} class ConcurrentSkipListSet<E> extends AbstractSet<E> implements NavigableSet<E>, Serializable {}
class CopyOnWriteArrayList<E> implements List<E>, RandomAccess, Cloneable, Serializable {} class CopyOnWriteArraySet<E> extends AbstractSet<E> implements Serializable {}
interface BlockingQueue<E> extends Queue<E> { E take(); void put(E e); E poll(long t, TimeUnit u); } interface BlockingDeque<E> extends BlockingQueue<E>, Deque<E> { E takeFirst(); E takeLast(); }
class ArrayBlockingQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {} class LinkedBlockingQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {} class PriorityBlockingQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {}
class SynchronousQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {} class DelayQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {} class LinkedBlockingDeque<E> extends AbstractQueue<E> implements BlockingDeque<E> {}
class ConcurrentLinkedQueue<E> extends AbstractQueue<E> {} class ConcurrentLinkedDeque<E> extends AbstractCollection<E> implements Deque<E> {}
final class TimeUnit extends Enum<TimeUnit> { TimeUnit NANOSECONDS, MICROSECONDS, MILLISECONDS, SECONDS, MINUTES, HOURS, DAYS; long toNanos(long t); long toMicros(long t); long toMillis(long t); long toSeconds(long t); long toMinutes(long t); long convert(Object... a); }
class CountDownLatch { long getCount(); void await(); boolean await(long t, TimeUnit u); }
class ThreadLocalRandom extends Random { static ThreadLocalRandom current(); }
class ExecutionException extends Exception {} class TimeoutException extends Exception {} class CompletionException extends RuntimeException {} class CancellationException extends IllegalStateException {} class RejectedExecutionException extends RuntimeException {}
