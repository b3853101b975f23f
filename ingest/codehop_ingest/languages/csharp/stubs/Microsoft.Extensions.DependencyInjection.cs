public interface IServiceCollection { }
public interface IServiceScope : IDisposable { IServiceProvider ServiceProvider { get; } }
T GetService<T>(this IServiceProvider p); T GetRequiredService<T>(this IServiceProvider p); IEnumerable<T> GetServices<T>(this IServiceProvider p);
T GetRequiredKeyedService<T>(this IServiceProvider p, object key); IServiceScope CreateScope(this IServiceProvider p); IServiceScope CreateAsyncScope(this IServiceProvider p);
IServiceProvider BuildServiceProvider(this IServiceCollection s, params object[] a);
