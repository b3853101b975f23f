// These stubs declare what decides a type or an overload. A member that is left out is still known
// to be external. `params object[] a` stands for all the overloads of a method that share one result.
// Every file sees all of them, since a project's build may add using directives that no file shows.
global using System; global using System.Collections; global using System.Collections.Generic;
global using System.Collections.ObjectModel; global using System.Collections.Concurrent; global using System.Collections.Immutable;
global using System.Linq; global using System.Threading; global using System.Threading.Tasks; global using System.IO;
global using System.Text; global using System.Reflection; global using System.Globalization;
global using Microsoft.AspNetCore.Builder; global using Microsoft.AspNetCore.Mvc; global using Microsoft.EntityFrameworkCore;
global using Microsoft.Extensions.DependencyInjection; global using Microsoft.Extensions.Hosting; global using Microsoft.Extensions.Options;
global using Microsoft.EntityFrameworkCore.ChangeTracking; global using Microsoft.EntityFrameworkCore.Metadata.Builders; global using Microsoft.EntityFrameworkCore.Query;
global using Microsoft.AspNetCore.Identity; global using Microsoft.AspNetCore.Identity.EntityFrameworkCore;
global using Ardalis.Specification; global using Moq; global using NSubstitute;

// What the language builds in.
sealed class array<T> : Array, IList<T>, IReadOnlyList<T> { public T this[int i] { get => 0; } }
class items<T> : List<T>, ISet<T> {
  public static implicit operator T[](items<T> a); public static implicit operator Span<T>(items<T> a);
  public static implicit operator ReadOnlySpan<T>(items<T> a); public static implicit operator HashSet<T>(items<T> a);
  public static implicit operator ImmutableArray<T>(items<T> a);
}
class sequence<T> : IQueryable<T>, IOrderedEnumerable<T>, IAsyncEnumerable<T> { }
class grouping<K, T> : IGrouping<K, T> { }
class type<T> : Type { }
class task<T> : Task<T> { }
class tuple<T> : Unknown { }
