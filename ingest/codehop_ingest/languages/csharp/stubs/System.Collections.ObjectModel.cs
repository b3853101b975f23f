public class Collection<T> : IList<T>, IReadOnlyList<T>, IList { protected IList<T> Items; }
public class ObservableCollection<T> : Collection<T> { }
public class KeyedCollection<K, T> : Collection<T> { public T this[K k] { get => 0; } protected IDictionary<K, T> Dictionary; public bool Contains(K k); }
public class ReadOnlyCollection<T> : IList<T>, IReadOnlyList<T>, IList { }
public class ReadOnlyDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V>, IDictionary { }
