public class Object { public virtual bool Equals(object o); public static bool Equals(object a, object b); public static bool ReferenceEquals(object a, object b); public virtual int GetHashCode(); public virtual string ToString(); public Type GetType(); protected object MemberwiseClone(); }
public interface IDisposable { void Dispose(); }
public interface IAsyncDisposable { ValueTask DisposeAsync(); }
public interface ICloneable { object Clone(); }
public interface IComparable { int CompareTo(object o); }
public interface IComparable<T> { int CompareTo(T o); }
public interface IEquatable<T> { bool Equals(T o); }
public interface IConvertible { } public interface IFormattable { } public interface IFormatProvider { }
public interface IServiceProvider { object GetService(Type t); }
public interface IObserver<T> { void OnNext(T v); void OnError(Exception e); void OnCompleted(); }
public interface IObservable<T> { IDisposable Subscribe(IObserver<T> o); }
public interface IProgress<T> { void Report(T v); }

// A constant int is taken for any narrower type, and arithmetic on a narrower type gives an int.
public class _Number : IComparable, IConvertible, IFormattable { public string ToString(params object[] a); }
public class _Narrow : _Number {
  public static int operator +(_Narrow a, object b); public static int operator -(_Narrow a, object b); public static int operator *(_Narrow a, object b); public static int operator /(_Narrow a, object b);
  public static int operator &(_Narrow a, object b); public static int operator |(_Narrow a, object b); public static int operator <<(_Narrow a, object b); public static int operator >>(_Narrow a, object b);
}
public struct Boolean : _Number { }
public struct Char : _Narrow { public static char ToUpper(params object[] a); public static char ToLower(params object[] a); public static char ToUpperInvariant(char c); public static char ToLowerInvariant(char c); }
public struct Byte : _Narrow { public const byte MaxValue, MinValue; public static implicit operator Byte(int a); }
public struct SByte : _Narrow { public const sbyte MaxValue, MinValue; public static implicit operator SByte(int a); }
public struct Int16 : _Narrow { public const short MaxValue, MinValue; public static implicit operator Int16(int a); }
public struct UInt16 : _Narrow { public const ushort MaxValue, MinValue; public static implicit operator UInt16(int a); }
public struct Int32 : _Number {
  public const int MaxValue, MinValue; public static int Parse(params object[] a);
  public static int operator +(int a, int b); public static long operator +(int a, long b); public static float operator +(int a, float b); public static double operator +(int a, double b); public static string operator +(int a, string b);
  public static int operator -(int a, int b); public static long operator -(int a, long b); public static float operator -(int a, float b); public static double operator -(int a, double b);
  public static int operator *(int a, int b); public static long operator *(int a, long b); public static float operator *(int a, float b); public static double operator *(int a, double b); public static decimal operator *(int a, decimal b);
  public static int operator /(int a, int b); public static long operator /(int a, long b); public static float operator /(int a, float b); public static double operator /(int a, double b); public static decimal operator /(int a, decimal b);
}
public struct UInt32 : _Number { public const uint MaxValue, MinValue; public static uint Parse(params object[] a); public static implicit operator UInt32(int a); }
public struct Int64 : _Number { public const long MaxValue, MinValue; public static long Parse(params object[] a); }
public struct UInt64 : _Number { public const ulong MaxValue, MinValue; public static ulong Parse(params object[] a); public static implicit operator UInt64(int a); }
public struct IntPtr : _Number { public static IntPtr Zero; public static int Size; public int ToInt32(); public long ToInt64(); }
public struct UIntPtr : _Number { public static UIntPtr Zero; public static implicit operator UIntPtr(int a); }
public struct Single : _Number { public const float MaxValue, MinValue, Epsilon, NaN, PositiveInfinity, NegativeInfinity; public static float Parse(params object[] a); }
public struct Double : _Number { public const double MaxValue, MinValue, Epsilon, NaN, PositiveInfinity, NegativeInfinity; public static double Parse(params object[] a); }
public struct Decimal : _Number { public const decimal MaxValue, MinValue, Zero, One; public static decimal Parse(params object[] a); }
public struct Guid : _Number { public static Guid Empty; public static Guid NewGuid(); public static Guid Parse(string s); public byte[] ToByteArray(); }
public struct TimeSpan : _Number {
  public static TimeSpan Zero, MaxValue, MinValue; public long Ticks; public int Days, Hours, Minutes, Seconds, Milliseconds; public double TotalDays, TotalHours, TotalMinutes, TotalSeconds, TotalMilliseconds;
  public static TimeSpan FromDays(object n); public static TimeSpan FromHours(object n); public static TimeSpan FromMinutes(object n); public static TimeSpan FromSeconds(object n); public static TimeSpan FromMilliseconds(object n); public static TimeSpan FromTicks(long n); public static TimeSpan Parse(params object[] a);
}
public struct DateTime : _Number {
  public static DateTime Now, UtcNow, Today, MaxValue, MinValue; public DateTime Date; public long Ticks; public int Year, Month, Day, Hour, Minute, Second, Millisecond; public DateTimeKind Kind; public TimeSpan TimeOfDay;
  public static DateTime Parse(params object[] a); public static DateTime ParseExact(params object[] a); public static DateTime SpecifyKind(params object[] a); public DateTime ToUniversalTime(); public DateTime ToLocalTime();
  public DateTime Add(TimeSpan n); public DateTime AddYears(int n); public DateTime AddMonths(int n); public DateTime AddDays(double n); public DateTime AddHours(double n); public DateTime AddMinutes(double n); public DateTime AddSeconds(double n); public DateTime AddTicks(long n);
  public static TimeSpan operator -(DateTime a, DateTime b); public static DateTime operator -(DateTime a, TimeSpan b);
}
public struct DateTimeOffset : _Number { public static DateTimeOffset Now, UtcNow, MaxValue, MinValue; public DateTime DateTime, UtcDateTime, LocalDateTime; public TimeSpan Offset; public long Ticks; public static DateTimeOffset Parse(params object[] a); public static implicit operator DateTimeOffset(DateTime a); }
public enum DateTimeKind { Unspecified, Utc, Local }
public enum StringComparison { Ordinal, OrdinalIgnoreCase, InvariantCulture, InvariantCultureIgnoreCase, CurrentCulture, CurrentCultureIgnoreCase }
public class Enum : _Number { public bool HasFlag(Enum f); public static T Parse<T>(params object[] a); public static object Parse(params object[] a); public static T[] GetValues<T>(); }
public struct Nullable<T> { public T Value, __unwrapped; public bool HasValue; public T GetValueOrDefault(params object[] a); public static implicit operator Nullable<T>(T a); }
public static class Nullable { public static Type GetUnderlyingType(Type t); }

public sealed class String : IEnumerable<char>, IComparable, IComparable<string>, IEquatable<string>, IConvertible, ICloneable {
  public static string Empty; public int Length; public char this[int i] { get => 0; } public static implicit operator ReadOnlySpan<char>(string s);
  public static string Format(params object[] a); public static string Join(params object[] a); public static string Concat(params object[] a); public static bool IsNullOrEmpty(string s); public static bool IsNullOrWhiteSpace(string s); public static int Compare(params object[] a);
  public string Substring(params object[] a); public string Trim(params object[] a); public string TrimStart(params object[] a); public string TrimEnd(params object[] a); public string Replace(params object[] a); public string Remove(params object[] a); public string Insert(params object[] a);
  public string ToLower(params object[] a); public string ToUpper(params object[] a); public string ToLowerInvariant(); public string ToUpperInvariant(); public string PadLeft(params object[] a); public string PadRight(params object[] a);
  public string[] Split(params object[] a); public char[] ToCharArray(params object[] a); public int IndexOf(params object[] a); public int LastIndexOf(params object[] a); public int IndexOfAny(params object[] a);
  public bool Contains(params object[] a); public bool StartsWith(params object[] a); public bool EndsWith(params object[] a); public ReadOnlySpan<char> AsSpan(params object[] a);
}
public class Array : IList, ICloneable { public int Length, Rank; public object GetValue(params object[] a); public static T[] Empty<T>(); public static T Find<T>(T[] a, Predicate<T> p); public static T[] FindAll<T>(T[] a, Predicate<T> p); public static void ForEach<T>(T[] a, Action<T> f); public static R[] ConvertAll<T, R>(T[] a, Func<T, R> f); public static Array CreateInstance(params object[] a); }
public struct Span<T> { public int Length; public T this[int i] { get => 0; } public IEnumerator<T> GetEnumerator(); public Span<T> Slice(params object[] a); public T[] ToArray(); public static implicit operator Span<T>(T[] a); }
public struct ReadOnlySpan<T> { public int Length; public T this[int i] { get => 0; } public IEnumerator<T> GetEnumerator(); public ReadOnlySpan<T> Slice(params object[] a); public T[] ToArray(); public static implicit operator ReadOnlySpan<T>(T[] a); public static implicit operator ReadOnlySpan<T>(Span<T> a); }
public struct Memory<T> { public int Length; public Span<T> Span; public Memory<T> Slice(params object[] a); public static implicit operator Memory<T>(T[] a); }
public struct ReadOnlyMemory<T> { public int Length; public ReadOnlySpan<T> Span; public ReadOnlyMemory<T> Slice(params object[] a); public static implicit operator ReadOnlyMemory<T>(T[] a); public static implicit operator ReadOnlyMemory<T>(Memory<T> a); }
public class Lazy<T> { public T Value; public Lazy(Func<T> f, params object[] a); public Lazy(); }
public class WeakReference<T> { public bool TryGetTarget(out T t); }
public struct ValueTuple<A, B> { public A Item1; public B Item2; }
public struct ValueTuple<A, B, C> { public A Item1; public B Item2; public C Item3; }
public struct ValueTuple<A, B, C, D> { public A Item1; public B Item2; public C Item3; public D Item4; }
public struct ValueTuple<A, B, C, D, E> { public A Item1; public B Item2; public C Item3; public D Item4; public E Item5; }
public class Tuple<A, B> { public A Item1; public B Item2; }
public class Tuple<A, B, C> { public A Item1; public B Item2; public C Item3; }
public static class Tuple { public static Tuple<A, B> Create<A, B>(A a, B b); public static Tuple<A, B, C> Create<A, B, C>(A a, B b, C c); }

public class Delegate { }
public delegate void Action(); public delegate void Action<A>(A a); public delegate void Action<A, B>(A a, B b); public delegate void Action<A, B, C>(A a, B b, C c); public delegate void Action<A, B, C, D>(A a, B b, C c, D d);
public delegate R Func<R>(); public delegate R Func<A, R>(A a); public delegate R Func<A, B, R>(A a, B b); public delegate R Func<A, B, C, R>(A a, B b, C c); public delegate R Func<A, B, C, D, R>(A a, B b, C c, D d);
public delegate bool Predicate<T>(T a); public delegate int Comparison<T>(T a, T b); public delegate void EventHandler(object sender, EventArgs e); public delegate void EventHandler<T>(object sender, T e);

public class Type : MemberInfo {
  public string FullName, Namespace, AssemblyQualifiedName; public Type BaseType, UnderlyingSystemType; public Assembly Assembly; public static Type[] EmptyTypes; public static Type GetType(string n, params object[] a);
  public Type GetElementType(); public Type GetGenericTypeDefinition(); public Type MakeGenericType(params object[] a); public Type MakeArrayType(params object[] a); public Type[] GetGenericArguments(); public Type[] GetInterfaces(); public Type[] GetNestedTypes(params object[] a);
  public MethodInfo GetMethod(params object[] a); public MethodInfo[] GetMethods(params object[] a); public PropertyInfo GetProperty(params object[] a); public PropertyInfo[] GetProperties(params object[] a); public FieldInfo GetField(params object[] a); public FieldInfo[] GetFields(params object[] a);
  public ConstructorInfo GetConstructor(params object[] a); public ConstructorInfo[] GetConstructors(params object[] a); public MemberInfo[] GetMember(params object[] a); public MemberInfo[] GetMembers(params object[] a);
}
public class Attribute { } public class EventArgs { public static EventArgs Empty; } public class Uri { public string OriginalString, AbsoluteUri, AbsolutePath, Host; } public sealed class Version { }
public class Exception { public string Message, StackTrace; public Exception InnerException; }
public class ArgumentException : Exception { } public class ArgumentNullException : ArgumentException { } public class ArgumentOutOfRangeException : ArgumentException { }
public class InvalidOperationException : Exception { } public class NotSupportedException : Exception { } public class NotImplementedException : Exception { } public class FormatException : Exception { }
public static class Activator { public static T CreateInstance<T>(); public static object CreateInstance(params object[] a); }
public static class Console { public static TextWriter Out, Error; public static TextReader In; public static string ReadLine(); }
public static class Environment { public static string NewLine; public static string GetEnvironmentVariable(params object[] a); }
public static class Math { public static T Min<T>(T a, T b); public static T Max<T>(T a, T b); public static T Abs<T>(T a); public static T Round<T>(T a, params object[] b); public static double Pow(double a, double b); public static double Sqrt(double a); }
public static class Convert {
  public static bool ToBoolean(params object[] a); public static char ToChar(params object[] a); public static byte ToByte(params object[] a); public static short ToInt16(params object[] a); public static int ToInt32(params object[] a); public static long ToInt64(params object[] a);
  public static uint ToUInt32(params object[] a); public static ulong ToUInt64(params object[] a); public static float ToSingle(params object[] a); public static double ToDouble(params object[] a); public static decimal ToDecimal(params object[] a);
  public static DateTime ToDateTime(params object[] a); public static string ToString(params object[] a); public static string ToBase64String(params object[] a); public static byte[] FromBase64String(string s); public static object ChangeType(params object[] a);
}
