public class DbContext : IDisposable, IAsyncDisposable { public DbSet<T> Set<T>(); }
public class DbSet<T> : IQueryable<T> { public T Find(params object[] a); public ValueTask<T> FindAsync(params object[] a); public void Add(T v); }
sequence<T> Include<T>(this IQueryable<T> s, Func<T, object> f); sequence<T> ThenInclude<T>(this IQueryable<T> s, object f); sequence<T> AsNoTracking<T>(this IQueryable<T> s);
Task<List<T>> ToListAsync<T>(this IQueryable<T> s, params object[] a); Task<T[]> ToArrayAsync<T>(this IQueryable<T> s, params object[] a);
Task<T> FirstAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<T> FirstAsync<T>(this IQueryable<T> s, Func<T, bool> f, CancellationToken t = default);
Task<T> FirstOrDefaultAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<T> FirstOrDefaultAsync<T>(this IQueryable<T> s, Func<T, bool> f, CancellationToken t = default);
Task<T> SingleAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<T> SingleAsync<T>(this IQueryable<T> s, Func<T, bool> f, CancellationToken t = default);
Task<T> SingleOrDefaultAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<T> SingleOrDefaultAsync<T>(this IQueryable<T> s, Func<T, bool> f, CancellationToken t = default);
Task<bool> AnyAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<bool> AnyAsync<T>(this IQueryable<T> s, Func<T, bool> f, CancellationToken t = default);
Task<int> CountAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<int> CountAsync<T>(this IQueryable<T> s, Func<T, bool> f, CancellationToken t = default);
