public interface IEnumerable { IEnumerator GetEnumerator(); }
public interface IEnumerator { object Current { get; } bool MoveNext(); }
public interface ICollection : IEnumerable { int Count { get; } }
public interface IList : ICollection { object this[int i] { get; } }
public interface IDictionary : ICollection { object this[object k] { get; } ICollection Keys { get; } ICollection Values { get; } }
public class ArrayList : IList, ICloneable { public int Add(object o); }
public class Hashtable : IDictionary, ICloneable { public void Add(object k, object v); }
public struct DictionaryEntry { public object Key, Value; }
