public class DbContext : IDisposable, IAsyncDisposable {
  public DatabaseFacade Database; public ChangeTracker ChangeTracker; public DbSet<T> Set<T>(params object[] a); public T Find<T>(params object[] a); public ValueTask<T> FindAsync<T>(params object[] a);
  public EntityEntry<T> Entry<T>(T v); public EntityEntry<T> Add<T>(T v); public ValueTask<EntityEntry<T>> AddAsync<T>(T v, CancellationToken t = default); public EntityEntry<T> Attach<T>(T v); public EntityEntry<T> Update<T>(T v); public EntityEntry<T> Remove<T>(T v);
}
public class DatabaseFacade {
  public int ExecuteSql(params object[] a); public int ExecuteSqlRaw(params object[] a); public int ExecuteSqlInterpolated(params object[] a);
  public Task<int> ExecuteSqlAsync(params object[] a); public Task<int> ExecuteSqlRawAsync(params object[] a); public Task<int> ExecuteSqlInterpolatedAsync(params object[] a);
  public IQueryable<T> SqlQuery<T>(params object[] a); public IQueryable<T> SqlQueryRaw<T>(params object[] a);
}
public interface IDbContextFactory<T> { T CreateDbContext(); Task<T> CreateDbContextAsync(CancellationToken t = default); }
public class DbSet<T> : IQueryable<T> {
  public T Find(params object[] a); public ValueTask<T> FindAsync(params object[] a); public ICollection<T> Local;
  public EntityEntry<T> Entry(T v); public EntityEntry<T> Add(T v); public ValueTask<EntityEntry<T>> AddAsync(T v, CancellationToken t = default); public EntityEntry<T> Attach(T v); public EntityEntry<T> Update(T v); public EntityEntry<T> Remove(T v);
}
public class ModelBuilder { public EntityTypeBuilder<T> Entity<T>(); public ModelBuilder Entity<T>(Action<EntityTypeBuilder<T>> f); }
public interface IEntityTypeConfiguration<T> { void Configure(EntityTypeBuilder<T> builder); }

IIncludableQueryable<T, P> Include<T, P>(this IQueryable<T> s, Func<T, P> f); sequence<T> Include<T>(this IQueryable<T> s, string path);
// `params` makes the second lose where both fit.
IIncludableQueryable<T, P> ThenInclude<T, L, P>(this IIncludableQueryable<T, IEnumerable<L>> s, Func<L, P> f); IIncludableQueryable<T, P> ThenInclude<T, L, P>(this IIncludableQueryable<T, L> s, Func<L, P> f, params object[] a);
sequence<T> AsNoTracking<T>(this IQueryable<T> s, params object[] a); sequence<T> AsNoTrackingWithIdentityResolution<T>(this IQueryable<T> s, params object[] a);
sequence<T> AsTracking<T>(this IQueryable<T> s, params object[] a); sequence<T> AsSplitQuery<T>(this IQueryable<T> s, params object[] a);
sequence<T> AsSingleQuery<T>(this IQueryable<T> s, params object[] a); sequence<T> AsAsyncEnumerable<T>(this IQueryable<T> s, params object[] a);
sequence<T> IgnoreQueryFilters<T>(this IQueryable<T> s, params object[] a); sequence<T> IgnoreAutoIncludes<T>(this IQueryable<T> s, params object[] a);
sequence<T> TagWith<T>(this IQueryable<T> s, params object[] a); sequence<T> FromSql<T>(this IQueryable<T> s, params object[] a);
sequence<T> FromSqlRaw<T>(this IQueryable<T> s, params object[] a); sequence<T> FromSqlInterpolated<T>(this IQueryable<T> s, params object[] a);
Task<List<T>> ToListAsync<T>(this IQueryable<T> s, params object[] a); Task<T[]> ToArrayAsync<T>(this IQueryable<T> s, params object[] a); Task<HashSet<T>> ToHashSetAsync<T>(this IQueryable<T> s, params object[] a);
Task<Dictionary<K, T>> ToDictionaryAsync<T, K>(this IQueryable<T> s, Func<T, K> f, CancellationToken t = default); Task<Dictionary<K, V>> ToDictionaryAsync<T, K, V>(this IQueryable<T> s, Func<T, K> f, Func<T, V> g, CancellationToken t = default);
Task<T> FirstAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<T> FirstAsync<T>(this IQueryable<T> s, Func<T, bool> f, CancellationToken t = default);
Task<T> FirstOrDefaultAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<T> FirstOrDefaultAsync<T>(this IQueryable<T> s, Func<T, bool> f, CancellationToken t = default);
Task<T> SingleAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<T> SingleAsync<T>(this IQueryable<T> s, Func<T, bool> f, CancellationToken t = default);
Task<T> SingleOrDefaultAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<T> SingleOrDefaultAsync<T>(this IQueryable<T> s, Func<T, bool> f, CancellationToken t = default);
Task<T> LastAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<T> LastAsync<T>(this IQueryable<T> s, Func<T, bool> f, CancellationToken t = default);
Task<T> LastOrDefaultAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<T> LastOrDefaultAsync<T>(this IQueryable<T> s, Func<T, bool> f, CancellationToken t = default);
Task<bool> AnyAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<bool> AnyAsync<T>(this IQueryable<T> s, Func<T, bool> f, CancellationToken t = default);
Task<bool> AllAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<bool> AllAsync<T>(this IQueryable<T> s, Func<T, bool> f, CancellationToken t = default);
Task<int> CountAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<int> CountAsync<T>(this IQueryable<T> s, Func<T, bool> f, CancellationToken t = default);
Task<long> LongCountAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<long> LongCountAsync<T>(this IQueryable<T> s, Func<T, bool> f, CancellationToken t = default);
Task<T> SumAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<R> SumAsync<T, R>(this IQueryable<T> s, Func<T, R> f, CancellationToken t = default);
Task<T> MinAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<R> MinAsync<T, R>(this IQueryable<T> s, Func<T, R> f, CancellationToken t = default);
Task<T> MaxAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<R> MaxAsync<T, R>(this IQueryable<T> s, Func<T, R> f, CancellationToken t = default);
Task<T> AverageAsync<T>(this IQueryable<T> s, CancellationToken t = default); Task<R> AverageAsync<T, R>(this IQueryable<T> s, Func<T, R> f, CancellationToken t = default);
Task ForEachAsync<T>(this IQueryable<T> s, Action<T> f, CancellationToken t = default);
int ExecuteUpdate<T>(this IQueryable<T> s, Func<SetPropertyCalls<T>, object> f); Task<int> ExecuteUpdateAsync<T>(this IQueryable<T> s, Func<SetPropertyCalls<T>, object> f, CancellationToken t = default);
