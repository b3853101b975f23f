public class IdentityDbContext : DbContext { }
public class IdentityDbContext<U> : DbContext { public DbSet<U> Users; }
public class IdentityDbContext<U, R, K> : IdentityDbContext<U> { public DbSet<R> Roles; }
