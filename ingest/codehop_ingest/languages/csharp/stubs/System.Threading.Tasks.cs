public class _Awaiter<T> { public T GetResult(); }
public class Task {
  public static Task CompletedTask; public Task ConfigureAwait(bool b); public _Awaiter<void> GetAwaiter(); public static Task Delay(params object[] a); public static Task<T> FromResult<T>(T v);
  public static Task<T> Run<T>(Func<T> f, params object[] a); public static Task<T> Run<T>(Func<Task<T>> f, params object[] a);
  public static Task<T[]> WhenAll<T>(IEnumerable<Task<T>> a); public static Task<Task<T>> WhenAny<T>(IEnumerable<Task<T>> a);
}
public class Task<T> : Task { public T Result; public Task<T> ConfigureAwait(bool b); public Task<T> WaitAsync(params object[] a); public _Awaiter<T> GetAwaiter(); public Task<R> ContinueWith<R>(Func<Task<T>, R> f, params object[] a); }
public struct ValueTask { public ValueTask ConfigureAwait(bool b); public Task AsTask(); public static ValueTask<T> FromResult<T>(T v); }
public struct ValueTask<T> { public T Result; public ValueTask<T> ConfigureAwait(bool b); public _Awaiter<T> GetAwaiter(); public Task<T> AsTask(); }
public class TaskCompletionSource<T> { public Task<T> Task; }
public static class Parallel { public static void ForEach<T>(IEnumerable<T> s, Action<T> f); public static void ForEach<T>(IEnumerable<T> s, object o, Action<T> f); }
IAsyncEnumerable<T> WithCancellation<T>(this IAsyncEnumerable<T> s, CancellationToken t); IAsyncEnumerable<T> ConfigureAwait<T>(this IAsyncEnumerable<T> s, bool b);
