public interface IEnumerable<T> : IEnumerable { IEnumerator<T> GetEnumerator(); }
public interface IEnumerator<T> : IEnumerator, IDisposable { T Current { get; } }
public interface IAsyncEnumerable<T> { IAsyncEnumerator<T> GetAsyncEnumerator(params object[] a); }
public interface IAsyncEnumerator<T> : IAsyncDisposable { T Current { get; } }
public interface IComparer<T> { int Compare(T a, T b); }
public interface IEqualityComparer<T> { bool Equals(T a, T b); int GetHashCode(T a); }
public interface IReadOnlyCollection<T> : IEnumerable<T> { int Count { get; } }
public interface IReadOnlyList<T> : IReadOnlyCollection<T> { T this[int i] { get; } }
public interface IReadOnlySet<T> : IReadOnlyCollection<T> { }
public interface ICollection<T> : IEnumerable<T> { int Count { get; } void Add(T v); bool Remove(T v); bool Contains(T v); }
public interface IList<T> : ICollection<T> { T this[int i] { get; } int IndexOf(T v); void Insert(int i, T v); }
public interface ISet<T> : ICollection<T> { }
public interface IReadOnlyDictionary<K, V> : IReadOnlyCollection<KeyValuePair<K, V>> { V this[K k] { get; } IEnumerable<K> Keys { get; } IEnumerable<V> Values { get; } bool TryGetValue(K k, out V v); V GetValueOrDefault(params object[] a); }
public interface IDictionary<K, V> : ICollection<KeyValuePair<K, V>> { V this[K k] { get; } ICollection<K> Keys { get; } ICollection<V> Values { get; } void Add(K k, V v); bool TryGetValue(K k, out V v); bool Remove(K k); bool ContainsKey(K k); }
// `Item1` and `Item2` are what deconstruction reads.
public struct KeyValuePair<K, V> { public K Key, Item1; public V Value, Item2; public KeyValuePair(K k, V v); }
public class List<T> : IList<T>, IReadOnlyList<T>, IList {
  public void AddRange(IEnumerable<T> a); public T Find(Predicate<T> p); public T FindLast(Predicate<T> p); public List<T> FindAll(Predicate<T> p); public int FindIndex(Predicate<T> p); public bool Exists(Predicate<T> p); public bool TrueForAll(Predicate<T> p); public int RemoveAll(Predicate<T> p);
  public void ForEach(Action<T> f); public void Sort(Comparison<T> c); public List<R> ConvertAll<R>(Func<T, R> f); public List<T> GetRange(int a, int b); public T[] ToArray(); public ReadOnlyCollection<T> AsReadOnly();
}
public class HashSet<T> : ISet<T>, IReadOnlySet<T> { public int RemoveWhere(Predicate<T> p); }
public class SortedSet<T> : ISet<T>, IReadOnlySet<T> { public T Min, Max; }
public class Dictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V>, IDictionary { public bool TryAdd(K k, V v); public bool Remove(K k, out V v); }
public class SortedDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V>, IDictionary { }
public class SortedList<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V>, IDictionary { }
public class Queue<T> : IReadOnlyCollection<T>, ICollection { public void Enqueue(T v); public T Dequeue(); public T Peek(); public bool TryDequeue(out T v); public bool TryPeek(out T v); }
public class Stack<T> : IReadOnlyCollection<T>, ICollection { public void Push(T v); public T Pop(); public T Peek(); public bool TryPop(out T v); public bool TryPeek(out T v); }
public class PriorityQueue<T, P> { public T Dequeue(); public T Peek(); public bool TryDequeue(out T v, out P p); }
public class LinkedList<T> : ICollection<T>, IReadOnlyCollection<T> { public LinkedListNode<T> First, Last; }
public class LinkedListNode<T> { public T Value; public LinkedListNode<T> Next, Previous; }
public class Comparer<T> : IComparer<T> { public static Comparer<T> Default; }
public class EqualityComparer<T> : IEqualityComparer<T> { public static EqualityComparer<T> Default; }
