// `P` is what was included last.
public interface IIncludableQueryable<T, P> : IQueryable<T> { }
public class SetPropertyCalls<T> { public SetPropertyCalls<T> SetProperty<P>(Func<T, P> f, Func<T, P> g); public SetPropertyCalls<T> SetProperty<P>(Func<T, P> f, object v); }
