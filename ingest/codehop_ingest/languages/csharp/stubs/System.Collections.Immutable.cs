public struct ImmutableArray<T> : IList<T>, IReadOnlyList<T> { public static ImmutableArray<T> Empty; public int Length; public ImmutableArray<T> Add(T v); }
public interface IImmutableList<T> : IReadOnlyList<T> { }
public class ImmutableList<T> : IImmutableList<T>, IList<T> { public static ImmutableList<T> Empty; public ImmutableList<T> Add(T v); }
public class ImmutableHashSet<T> : ISet<T>, IReadOnlySet<T> { }
public class ImmutableDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> { }
ImmutableArray<T> ToImmutableArray<T>(this IEnumerable<T> s);
ImmutableList<T> ToImmutableList<T>(this IEnumerable<T> s);
