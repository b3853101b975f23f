public struct CancellationToken { public static CancellationToken None; public bool IsCancellationRequested; }
public class CancellationTokenSource : IDisposable { public CancellationToken Token; public static CancellationTokenSource CreateLinkedTokenSource(params object[] a); }
public class ThreadLocal<T> : IDisposable { public T Value; }
public class AsyncLocal<T> { public T Value; }
public static class Interlocked { public static T Exchange<T>(ref T a, T b); public static T CompareExchange<T>(ref T a, T b, T c); }
public static class Volatile { public static T Read<T>(ref T a); }
