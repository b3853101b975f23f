public interface ICustomAttributeProvider { }
public class Assembly : ICustomAttributeProvider { public string FullName, Location; public Type[] GetTypes(); public Type[] GetExportedTypes(); public Type GetType(string n, params object[] a); public static Assembly GetExecutingAssembly(); }
public class MemberInfo : ICustomAttributeProvider { public string Name; public Type DeclaringType, ReflectedType; public object[] GetCustomAttributes(params object[] a); public T GetCustomAttribute<T>(params object[] a); public IEnumerable<T> GetCustomAttributes<T>(params object[] a); }
public class MethodBase : MemberInfo { public ParameterInfo[] GetParameters(); }
public class MethodInfo : MethodBase { public Type ReturnType; public MethodInfo MakeGenericMethod(params object[] a); }
public class ConstructorInfo : MethodBase { } public class EventInfo : MemberInfo { } public class TypeInfo : Type { }
public class PropertyInfo : MemberInfo { public Type PropertyType; public object GetValue(params object[] a); public MethodInfo GetGetMethod(params object[] a); public MethodInfo GetSetMethod(params object[] a); }
public class FieldInfo : MemberInfo { public Type FieldType; public object GetValue(object o); }
public class ParameterInfo : ICustomAttributeProvider { public string Name; public Type ParameterType; }
