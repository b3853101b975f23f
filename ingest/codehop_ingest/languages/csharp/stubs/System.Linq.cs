// Queryable's operators are read as Enumerable's, so a sequence is a query too.
public interface IQueryable<T> : IEnumerable<T> { }
public interface IOrderedEnumerable<T> : IEnumerable<T> { }
public interface IOrderedQueryable<T> : IQueryable<T> { }
public interface IGrouping<K, T> : IEnumerable<T> { K Key { get; } }
public interface ILookup<K, T> : IEnumerable<IGrouping<K, T>> { IEnumerable<T> this[K k] { get; } }
public static class Enumerable { public static IEnumerable<T> Empty<T>(); public static IEnumerable<int> Range(int a, int b); public static IEnumerable<T> Repeat<T>(T v, int n); }

sequence<T> Where<T>(this IEnumerable<T> s, Func<T, bool> f); sequence<T> Where<T>(this IEnumerable<T> s, Func<T, int, bool> f);
sequence<T> TakeWhile<T>(this IEnumerable<T> s, Func<T, bool> f); sequence<T> TakeWhile<T>(this IEnumerable<T> s, Func<T, int, bool> f);
sequence<T> SkipWhile<T>(this IEnumerable<T> s, Func<T, bool> f); sequence<T> SkipWhile<T>(this IEnumerable<T> s, Func<T, int, bool> f);
sequence<T> OrderBy<T, K>(this IEnumerable<T> s, Func<T, K> f, params object[] a);
sequence<T> OrderByDescending<T, K>(this IEnumerable<T> s, Func<T, K> f, params object[] a);
sequence<T> ThenBy<T, K>(this IEnumerable<T> s, Func<T, K> f, params object[] a);
sequence<T> ThenByDescending<T, K>(this IEnumerable<T> s, Func<T, K> f, params object[] a);
sequence<T> DistinctBy<T, K>(this IEnumerable<T> s, Func<T, K> f, params object[] a);
sequence<T> Skip<T>(this IEnumerable<T> s, params object[] a);
sequence<T> Take<T>(this IEnumerable<T> s, params object[] a);
sequence<T> SkipLast<T>(this IEnumerable<T> s, params object[] a);
sequence<T> TakeLast<T>(this IEnumerable<T> s, params object[] a);
sequence<T> Distinct<T>(this IEnumerable<T> s, params object[] a);
sequence<T> Reverse<T>(this IEnumerable<T> s, params object[] a);
sequence<T> Order<T>(this IEnumerable<T> s, params object[] a);
sequence<T> Concat<T>(this IEnumerable<T> s, params object[] a);
sequence<T> Union<T>(this IEnumerable<T> s, params object[] a);
sequence<T> Except<T>(this IEnumerable<T> s, params object[] a);
sequence<T> Intersect<T>(this IEnumerable<T> s, params object[] a);
sequence<T> Append<T>(this IEnumerable<T> s, params object[] a);
sequence<T> Prepend<T>(this IEnumerable<T> s, params object[] a);
sequence<T> DefaultIfEmpty<T>(this IEnumerable<T> s, params object[] a);
sequence<T> AsEnumerable<T>(this IEnumerable<T> s, params object[] a);
sequence<T> AsQueryable<T>(this IEnumerable<T> s, params object[] a);
sequence<T> AsParallel<T>(this IEnumerable<T> s, params object[] a);
T First<T>(this IEnumerable<T> s, Func<T, bool> f = null);
T FirstOrDefault<T>(this IEnumerable<T> s, Func<T, bool> f = null);
T Last<T>(this IEnumerable<T> s, Func<T, bool> f = null);
T LastOrDefault<T>(this IEnumerable<T> s, Func<T, bool> f = null);
T Single<T>(this IEnumerable<T> s, Func<T, bool> f = null);
T SingleOrDefault<T>(this IEnumerable<T> s, Func<T, bool> f = null);
T ElementAt<T>(this IEnumerable<T> s, int i); T ElementAtOrDefault<T>(this IEnumerable<T> s, int i);
T MinBy<T, K>(this IEnumerable<T> s, Func<T, K> f); T MaxBy<T, K>(this IEnumerable<T> s, Func<T, K> f);
T Min<T>(this IEnumerable<T> s); R Min<T, R>(this IEnumerable<T> s, Func<T, R> f); T Max<T>(this IEnumerable<T> s); R Max<T, R>(this IEnumerable<T> s, Func<T, R> f);
T Sum<T>(this IEnumerable<T> s); R Sum<T, R>(this IEnumerable<T> s, Func<T, R> f); double Average<T>(this IEnumerable<T> s, Func<T, object> f = null);
bool Any<T>(this IEnumerable<T> s, Func<T, bool> f = null); bool All<T>(this IEnumerable<T> s, Func<T, bool> f); int Count<T>(this IEnumerable<T> s, Func<T, bool> f = null);
bool Contains<T>(this IEnumerable<T> s, params object[] a); bool SequenceEqual<T>(this IEnumerable<T> s, params object[] a);
sequence<R> Select<T, R>(this IEnumerable<T> s, Func<T, R> f); sequence<R> Select<T, R>(this IEnumerable<T> s, Func<T, int, R> f);
sequence<R> SelectMany<T, R>(this IEnumerable<T> s, Func<T, IEnumerable<R>> f); sequence<R> SelectMany<T, C, R>(this IEnumerable<T> s, Func<T, IEnumerable<C>> f, Func<T, C, R> g);
sequence<R> Cast<R>(this IEnumerable s); sequence<R> OfType<R>(this IEnumerable s); sequence<T[]> Chunk<T>(this IEnumerable<T> s, int n);
sequence<ValueTuple<T, U>> Zip<T, U>(this IEnumerable<T> s, IEnumerable<U> o); sequence<R> Zip<T, U, R>(this IEnumerable<T> s, IEnumerable<U> o, Func<T, U, R> f);
sequence<R> Join<T, U, K, R>(this IEnumerable<T> s, IEnumerable<U> o, Func<T, K> a, Func<U, K> b, Func<T, U, R> f);
sequence<IGrouping<K, T>> GroupBy<T, K>(this IEnumerable<T> s, Func<T, K> f, IEqualityComparer<K> c = null); sequence<IGrouping<K, V>> GroupBy<T, K, V>(this IEnumerable<T> s, Func<T, K> f, Func<T, V> g);
T Aggregate<T>(this IEnumerable<T> s, Func<T, T, T> f); A Aggregate<T, A>(this IEnumerable<T> s, A seed, Func<A, T, A> f);
List<T> ToList<T>(this IEnumerable<T> s); T[] ToArray<T>(this IEnumerable<T> s); HashSet<T> ToHashSet<T>(this IEnumerable<T> s, params object[] a);
Dictionary<K, T> ToDictionary<T, K>(this IEnumerable<T> s, Func<T, K> f, IEqualityComparer<K> c = null); Dictionary<K, V> ToDictionary<T, K, V>(this IEnumerable<T> s, Func<T, K> f, Func<T, V> g, object c = null);
ILookup<K, T> ToLookup<T, K>(this IEnumerable<T> s, Func<T, K> f); ILookup<K, V> ToLookup<T, K, V>(this IEnumerable<T> s, Func<T, K> f, Func<T, V> g);
