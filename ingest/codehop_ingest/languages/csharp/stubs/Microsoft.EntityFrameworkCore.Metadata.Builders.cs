public class EntityTypeBuilder<T> {
  public EntityTypeBuilder<T> ToTable(params object[] a); public EntityTypeBuilder<T> HasQueryFilter(Func<T, bool> f);
  public PropertyBuilder Property(Func<T, object> f); public PropertyBuilder Property(string name); public PropertyBuilder Property<P>(string name); public PropertyBuilder Navigation(Func<T, object> f); public PropertyBuilder Navigation(string name);
  public EntityTypeBuilder<T> Ignore(Func<T, object> f); public EntityTypeBuilder<T> Ignore(string name);
  public KeyBuilder HasKey(Func<T, object> f); public KeyBuilder HasKey(params string[] names); public KeyBuilder HasAlternateKey(Func<T, object> f); public KeyBuilder HasAlternateKey(params string[] names);
  public IndexBuilder HasIndex(Func<T, object> f, string name = null); public IndexBuilder HasIndex(params string[] names);
  public ReferenceNavigationBuilder<T, R> HasOne<R>(Func<T, R> f = null); public ReferenceNavigationBuilder<T, object> HasOne(string type, string name = null);
  public CollectionNavigationBuilder<T, R> HasMany<R>(Func<T, IEnumerable<R>> f = null); public CollectionNavigationBuilder<T, object> HasMany(string type, string name = null);
  public OwnedNavigationBuilder<T, R> OwnsOne<R>(Func<T, R> f); public EntityTypeBuilder<T> OwnsOne<R>(Func<T, R> f, Action<OwnedNavigationBuilder<T, R>> g);
  public OwnedNavigationBuilder<T, R> OwnsMany<R>(Func<T, IEnumerable<R>> f); public EntityTypeBuilder<T> OwnsMany<R>(Func<T, IEnumerable<R>> f, Action<OwnedNavigationBuilder<T, R>> g);
  public EntityTypeBuilder<R> ComplexProperty<R>(Func<T, R> f); public EntityTypeBuilder<T> ComplexProperty<R>(Func<T, R> f, Action<EntityTypeBuilder<R>> g);
}
public class OwnedNavigationBuilder<O, T> : EntityTypeBuilder<T> { }
public class PropertyBuilder { } public class KeyBuilder { } public class IndexBuilder { }
// The strings that a builder takes name members of `T`.
public interface INamesMembersOf<T> { }
public class ReferenceNavigationBuilder<T, R> : INamesMembersOf<R> {
  public ReferenceCollectionBuilder<R, T> WithMany(Func<R, object> f = null); public ReferenceCollectionBuilder<R, T> WithMany(string name);
  public ReferenceReferenceBuilder<T, R> WithOne(Func<R, object> f = null); public ReferenceReferenceBuilder<T, R> WithOne(string name);
}
public class CollectionNavigationBuilder<T, R> : INamesMembersOf<R> {
  public ReferenceCollectionBuilder<T, R> WithOne(Func<R, object> f = null); public ReferenceCollectionBuilder<T, R> WithOne(string name);
  public CollectionCollectionBuilder WithMany(Func<R, object> f = null); public CollectionCollectionBuilder WithMany(string name);
}
public class CollectionCollectionBuilder { }
// `P` is the principal, and `D` the dependent that holds the foreign key.
public class ReferenceCollectionBuilder<P, D> : INamesMembersOf<D> {
  public ReferenceCollectionBuilder<P, D> HasForeignKey(Func<D, object> f); public ReferenceCollectionBuilder<P, D> HasForeignKey(params string[] names); public ReferenceCollectionBuilder<P, D> HasPrincipalKey(Func<P, object> f); public ReferenceCollectionBuilder<P, D> HasPrincipalKey(params string[] names);
  public ReferenceCollectionBuilder<P, D> IsRequired(bool b = true); public ReferenceCollectionBuilder<P, D> OnDelete(object behavior);
}
public class ReferenceReferenceBuilder<T, R> {
  public ReferenceReferenceBuilder<T, R> HasForeignKey<D>(Func<D, object> f); public ReferenceReferenceBuilder<T, R> HasForeignKey<D>(params string[] names); public ReferenceReferenceBuilder<T, R> HasForeignKey(string type, params string[] names); public ReferenceReferenceBuilder<T, R> HasPrincipalKey<P>(Func<P, object> f);
  public ReferenceReferenceBuilder<T, R> IsRequired(bool b = true); public ReferenceReferenceBuilder<T, R> OnDelete(object behavior);
}
