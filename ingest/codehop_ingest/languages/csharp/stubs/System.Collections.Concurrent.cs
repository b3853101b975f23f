public class ConcurrentDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V>, IDictionary {
  public V GetOrAdd(K k, V v); public V GetOrAdd(K k, Func<K, V> f); public V AddOrUpdate(K k, object v, Func<K, V, V> f); public bool TryAdd(K k, V v); public bool TryRemove(K k, out V v);
}
public class ConcurrentQueue<T> : IReadOnlyCollection<T> { public void Enqueue(T v); public bool TryDequeue(out T v); public bool TryPeek(out T v); }
public class ConcurrentStack<T> : IReadOnlyCollection<T> { public void Push(T v); public bool TryPop(out T v); }
public class ConcurrentBag<T> : IReadOnlyCollection<T> { public void Add(T v); public bool TryTake(out T v); }
public class BlockingCollection<T> : IReadOnlyCollection<T> { public T Take(params object[] a); public IEnumerable<T> GetConsumingEnumerable(params object[] a); }
