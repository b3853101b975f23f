import java.lang.annotation.*;

interface Type { default String getTypeName(); }
interface ParameterizedType extends Type { Type[] getActualTypeArguments(); Type getRawType(); Type getOwnerType(); }
interface GenericArrayType extends Type { Type getGenericComponentType(); }
interface WildcardType extends Type { Type[] getUpperBounds(); Type[] getLowerBounds(); }
interface TypeVariable<D> extends Type, AnnotatedElement { Type[] getBounds(); String getName(); }
interface AnnotatedElement { <A> A getAnnotation(Class<A> c); <A> A getDeclaredAnnotation(Class<A> c); <A> A[] getAnnotationsByType(Class<A> c); Annotation[] getAnnotations(); boolean isAnnotationPresent(Class<?> c); }
interface Member { String getName(); int getModifiers(); Class<?> getDeclaringClass(); }
interface InvocationHandler { Object invoke(Object proxy, Method m, Object[] a); }
class AccessibleObject implements AnnotatedElement {}
class Executable extends AccessibleObject implements Member { Class<?>[] getParameterTypes(); Type[] getGenericParameterTypes(); int getParameterCount(); }
final class Constructor<T> extends Executable { T newInstance(Object... a); }
final class Method extends Executable { Object invoke(Object... a); Class<?> getReturnType(); Type getGenericReturnType(); }
final class Field extends AccessibleObject implements Member { Object get(Object o); Class<?> getType(); Type getGenericType(); }
class Proxy { static Object newProxyInstance(ClassLoader l, Class<?>[] c, InvocationHandler h); }
class InvocationTargetException extends ReflectiveOperationException { Throwable getTargetException(); }
