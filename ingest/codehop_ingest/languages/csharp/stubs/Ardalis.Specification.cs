public interface ISpecification<T> { } public interface ISpecification<T, R> : ISpecification<T> { }
public class Specification<T> : ISpecification<T> { public ISpecificationBuilder<T, T> Query { get; } public IEnumerable<T> Evaluate(IEnumerable<T> items); }
public class Specification<T, R> : Specification<T>, ISpecification<T, R> { }
public class SingleResultSpecification<T> : Specification<T> { }
// `L` is what was included last.
public interface ISpecificationBuilder<T, L> {
  ISpecificationBuilder<T, L> Where(Func<T, bool> f, bool condition = true); ISpecificationBuilder<T, L> Search(Func<T, string> f, params object[] a); ISpecificationBuilder<T, L> Select(Func<T, object> f);
  ISpecificationBuilder<T, L> OrderBy(Func<T, object> f, bool condition = true); ISpecificationBuilder<T, L> OrderByDescending(Func<T, object> f, bool condition = true); ISpecificationBuilder<T, L> ThenBy(Func<T, object> f, bool condition = true); ISpecificationBuilder<T, L> ThenByDescending(Func<T, object> f, bool condition = true);
  ISpecificationBuilder<T, L> Skip(params object[] a); ISpecificationBuilder<T, L> Take(params object[] a); ISpecificationBuilder<T, L> AsNoTracking(params object[] a); ISpecificationBuilder<T, L> AsSplitQuery(params object[] a);
  ISpecificationBuilder<T, P> Include<P>(Func<T, P> f); ISpecificationBuilder<T, L> Include(string path);
}
ISpecificationBuilder<T, P> ThenInclude<T, L, P>(this ISpecificationBuilder<T, IEnumerable<L>> b, Func<L, P> f); ISpecificationBuilder<T, P> ThenInclude<T, L, P>(this ISpecificationBuilder<T, L> b, Func<L, P> f, params object[] a);
public interface IReadRepositoryBase<T> {
  Task<T> GetByIdAsync(params object[] a); Task<T> GetBySpecAsync(params object[] a);
  Task<T> FirstOrDefaultAsync(ISpecification<T> s, CancellationToken t = default); Task<R> FirstOrDefaultAsync<R>(ISpecification<T, R> s, CancellationToken t = default);
  Task<T> SingleOrDefaultAsync(ISpecification<T> s, CancellationToken t = default); Task<R> SingleOrDefaultAsync<R>(ISpecification<T, R> s, CancellationToken t = default);
  Task<List<T>> ListAsync(CancellationToken t = default); Task<List<T>> ListAsync(ISpecification<T> s, CancellationToken t = default); Task<List<R>> ListAsync<R>(ISpecification<T, R> s, CancellationToken t = default);
}
public interface IRepositoryBase<T> : IReadRepositoryBase<T> { Task<T> AddAsync(T v, CancellationToken t = default); }
