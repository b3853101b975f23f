public class ChangeTracker { public IEnumerable<EntityEntry<T>> Entries<T>(); }
public class EntityEntry<T> {
  public T Entity;
  public MemberEntry Property(Func<T, object> f); public MemberEntry Property(string name); public MemberEntry Reference(Func<T, object> f); public MemberEntry Reference(string name); public MemberEntry Collection(Func<T, object> f); public MemberEntry Collection(string name);
}
public class MemberEntry { }
