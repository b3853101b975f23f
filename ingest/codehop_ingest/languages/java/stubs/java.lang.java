// These stubs declare what decides a type or an overload. A member that is left out is still known
// to be external. `Object... a` stands for all the overloads of a method that share one result.
import java.io.*; import java.lang.annotation.*; import java.lang.reflect.*; import java.net.*; import java.nio.*;
import java.util.*; import java.util.function.*; import java.util.stream.*;

class Object { boolean equals(Object o); int hashCode(); String toString(); Class<?> getClass(); Object clone(); void finalize(); void notify(); void notifyAll(); void wait(); void wait(long t); void wait(long t, int n); }
interface AutoCloseable { void close(); }
interface Cloneable {}
interface Runnable { void run(); }
interface Readable { int read(CharBuffer b); }
interface Comparable<T> { int compareTo(T o); }
interface Iterable<T> { Iterator<T> iterator(); default void forEach(Consumer<T> a); default Spliterator<T> spliterator(); }
interface Appendable { Appendable append(char c); Appendable append(CharSequence s); Appendable append(CharSequence s, int a, int b); }
interface CharSequence { int length(); char charAt(int i); CharSequence subSequence(int a, int b); default boolean isEmpty(); default IntStream chars(); default IntStream codePoints(); }
final class String implements CharSequence, Comparable<String>, Serializable {
  Comparator<String> CASE_INSENSITIVE_ORDER;
  String substring(int... a); String trim(); String strip(); String stripLeading(); String stripTrailing(); String stripIndent(); String intern(); String indent(int n);
  String toLowerCase(Object... a); String toUpperCase(Object... a); String concat(String s); String repeat(int n); String formatted(Object... a);
  String replace(Object... a); String replaceAll(Object... a); String replaceFirst(Object... a); String[] split(Object... a);
  static String valueOf(Object... a); static String copyValueOf(Object... a); static String format(Object... a); static String join(Object... a);
  int indexOf(Object... a); int lastIndexOf(Object... a); int codePointAt(int i); int codePointBefore(int i); int codePointCount(int... a); int compareToIgnoreCase(String s);
  boolean isBlank(); boolean contains(Object s); boolean startsWith(Object... a); boolean endsWith(String s); boolean matches(String s);
  boolean equalsIgnoreCase(String s); boolean contentEquals(Object s); boolean regionMatches(Object... a);
  byte[] getBytes(Object... a); char[] toCharArray(); Stream<String> lines(); <R> R transform(Function<String, R> f);
}
final class StringBuilder implements CharSequence, Appendable, Comparable<StringBuilder>, Serializable {
  StringBuilder append(char c); StringBuilder append(CharSequence s); StringBuilder append(CharSequence s, int a, int b); StringBuilder append(Object o); StringBuilder append(char[] c, int a, int b);
  StringBuilder appendCodePoint(int c); StringBuilder insert(Object... a); StringBuilder delete(int... a); StringBuilder deleteCharAt(int i); StringBuilder replace(Object... a); StringBuilder reverse();
  String substring(int... a); int indexOf(Object... a); int lastIndexOf(Object... a); int capacity();
}
final class StringBuffer implements CharSequence, Appendable, Comparable<StringBuffer>, Serializable {
  StringBuffer append(char c); StringBuffer append(CharSequence s); StringBuffer append(CharSequence s, int a, int b); StringBuffer append(Object o); StringBuffer append(char[] c, int a, int b);
  StringBuffer insert(Object... a); StringBuffer delete(int... a); StringBuffer reverse(); String substring(int... a); int indexOf(Object... a);
}
class Number implements Serializable { byte byteValue(); short shortValue(); int intValue(); long longValue(); float floatValue(); double doubleValue(); }
final class Boolean implements Comparable<Boolean>, Serializable { Boolean TRUE, FALSE; boolean booleanValue(); static Boolean valueOf(Object v); static boolean parseBoolean(String s); static boolean getBoolean(String s); static String toString(boolean v); static int compare(Object... a); }
final class Character implements Comparable<Character>, Serializable {
  char MIN_VALUE, MAX_VALUE, MIN_SURROGATE, MAX_SURROGATE; int MIN_SUPPLEMENTARY_CODE_POINT, MAX_CODE_POINT, MAX_RADIX; char charValue(); static Character valueOf(char c); static String toString(int c);
  static char toLowerCase(char c); static int toLowerCase(int c); static char toUpperCase(char c); static int toUpperCase(int c); static char[] toChars(int c); static char forDigit(int... a);
  static int charCount(int c); static int digit(int... a); static int getNumericValue(int c); static int codePointAt(Object... a); static int toCodePoint(char... a); static int compare(char... a);
  static boolean isDigit(int c); static boolean isLetter(int c); static boolean isLetterOrDigit(int c); static boolean isWhitespace(int c); static boolean isUpperCase(int c); static boolean isLowerCase(int c);
}
final class Byte extends Number implements Comparable<Byte> { byte MIN_VALUE, MAX_VALUE; int SIZE, BYTES; static Byte valueOf(Object... a); static byte parseByte(Object... a); static int toUnsignedInt(byte b); static String toString(byte v); }
final class Short extends Number implements Comparable<Short> { short MIN_VALUE, MAX_VALUE; int SIZE, BYTES; static Short valueOf(Object... a); static short parseShort(Object... a); static short reverseBytes(short v); static String toString(short v); }
final class Integer extends Number implements Comparable<Integer> {
  int MIN_VALUE, MAX_VALUE, SIZE, BYTES; static Integer valueOf(Object... a); static Integer decode(String s); static Integer getInteger(Object... a); static int parseInt(Object... a);
  static int compare(int... a); static int max(int... a); static int min(int... a); static int sum(int... a); static int signum(int v); static int bitCount(int v); static int reverseBytes(int v); static int hashCode(int v); static long toUnsignedLong(int v);
  static String toString(int v, int... a); static String toHexString(int v); static String toBinaryString(int v); static String toOctalString(int v);
}
final class Long extends Number implements Comparable<Long> {
  long MIN_VALUE, MAX_VALUE; int SIZE, BYTES; static Long valueOf(Object... a); static Long decode(String s); static Long getLong(Object... a); static long parseLong(Object... a);
  static int compare(long... a); static long max(long... a); static long min(long... a); static long sum(long... a); static int signum(long v); static int bitCount(long v); static long reverseBytes(long v); static int hashCode(long v);
  static String toString(long v, int... a); static String toHexString(long v); static String toBinaryString(long v);
}
final class Float extends Number implements Comparable<Float> { float MIN_VALUE, MAX_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY; int SIZE, BYTES; static Float valueOf(Object v); static float parseFloat(String s); static int compare(float... a); static int floatToIntBits(float v); static int floatToRawIntBits(float v); static float intBitsToFloat(int v); static String toString(float v); static boolean isNaN(float... a); }
final class Double extends Number implements Comparable<Double> { double MIN_VALUE, MAX_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY; int SIZE, BYTES; static Double valueOf(Object v); static double parseDouble(String s); static int compare(double... a); static long doubleToLongBits(double v); static long doubleToRawLongBits(double v); static double longBitsToDouble(long v); static String toString(double v); static boolean isNaN(double... a); static boolean isInfinite(double... a); }
final class Void {}
final class Math {
  double PI, E;
  static int min(int a, int b); static long min(long a, long b); static float min(float a, float b); static double min(double a, double b);
  static int max(int a, int b); static long max(long a, long b); static float max(float a, float b); static double max(double a, double b);
  static int abs(int a); static long abs(long a); static float abs(float a); static double abs(double a); static int round(float a); static long round(double a); static int toIntExact(long a);
  static int addExact(int a, int b); static long addExact(long a, long b); static int subtractExact(int a, int b); static long subtractExact(long a, long b); static int multiplyExact(int a, int b); static long multiplyExact(long a, long b);
  static int floorDiv(int a, int b); static long floorDiv(long a, long b); static int floorMod(long a, int b); static long floorMod(long a, long b);
  static double floor(double a); static double ceil(double a); static double sqrt(double a); static double pow(double... a); static double exp(double a); static double log(double a); static double log10(double a); static double sin(double a); static double cos(double a); static double random();
}
class Enum<E> implements Comparable<E>, Serializable { String name(); int ordinal(); Class<E> getDeclaringClass(); static <T> T valueOf(Class<T> c, String s); }
class Record {}
final class Class<T> implements Type, AnnotatedElement, Serializable {
  T cast(Object o); T newInstance(); T[] getEnumConstants(); <U> Class<U> asSubclass(Class<U> c); static Class<?> forName(Object... a); Class<?> getSuperclass(); Class<?> getComponentType(); Class<?> getEnclosingClass(); Class<?>[] getInterfaces(); Type getGenericSuperclass();
  String getName(); String getSimpleName(); String getCanonicalName(); String getPackageName(); Package getPackage(); ClassLoader getClassLoader(); URL getResource(String s); InputStream getResourceAsStream(String s); int getModifiers();
  boolean isInstance(Object o); boolean isAssignableFrom(Class<?> c); boolean isArray(); boolean isPrimitive(); boolean isInterface(); boolean isEnum();
  Constructor<T> getConstructor(Object... a); Constructor<T> getDeclaredConstructor(Object... a); Method getMethod(Object... a); Method getDeclaredMethod(Object... a); Method[] getMethods(); Method[] getDeclaredMethods(); Field getField(String s); Field getDeclaredField(String s); Field[] getFields(); Field[] getDeclaredFields();
}
class ClassLoader { Class<?> loadClass(String s); ClassLoader getParent(); URL getResource(String s); Enumeration<URL> getResources(String s); InputStream getResourceAsStream(String s); static ClassLoader getSystemClassLoader(); }
class Package { String getName(); }
final class System { PrintStream out, err; InputStream in; static long currentTimeMillis(); static long nanoTime(); static String getProperty(String... a); static Properties getProperties(); static String getenv(String s); static Map<String, String> getenv(); static String lineSeparator(); static int identityHashCode(Object o); }
class Runtime { static Runtime getRuntime(); Process exec(Object... a); int availableProcessors(); long freeMemory(); long totalMemory(); long maxMemory(); }
class Process { InputStream getInputStream(); InputStream getErrorStream(); OutputStream getOutputStream(); int waitFor(); boolean waitFor(long t, Object u); int exitValue(); }
final class ProcessBuilder { Process start(); }
class Thread implements Runnable { int MIN_PRIORITY, NORM_PRIORITY, MAX_PRIORITY; Thread() {} Thread(String s) {} Thread(Runnable r) {} Thread(Runnable r, String s) {} void start(); void interrupt(); void join(); void join(long t); static void sleep(long t); static Thread currentThread(); String getName(); long getId(); boolean isAlive(); boolean isInterrupted(); static boolean interrupted(); ClassLoader getContextClassLoader(); StackTraceElement[] getStackTrace(); interface UncaughtExceptionHandler { void uncaughtException(Thread t, Throwable e); } }
class ThreadLocal<T> { T get(); void set(T v); void remove(); T initialValue(); static <S> ThreadLocal<S> withInitial(Supplier<S> s); }
class InheritableThreadLocal<T> extends ThreadLocal<T> {}
class ClassValue<T> { T get(Class<?> c); }
final class StackTraceElement implements Serializable { String getClassName(); String getMethodName(); String getFileName(); int getLineNumber(); }
class ThreadGroup {} class SecurityManager {} class RuntimePermission {} final class StrictMath {} final class StackWalker {} final class Module {} final class ModuleLayer {} interface ProcessHandle {}
@interface Override {} @interface Deprecated {} @interface SuppressWarnings {} @interface FunctionalInterface {} @interface SafeVarargs {}

class Throwable implements Serializable { String getMessage(); String getLocalizedMessage(); Throwable getCause(); Throwable initCause(Throwable t); Throwable fillInStackTrace(); Throwable[] getSuppressed(); StackTraceElement[] getStackTrace(); void printStackTrace(); void printStackTrace(PrintStream s); void printStackTrace(PrintWriter w); }
class Exception extends Throwable {} class RuntimeException extends Exception {} class InterruptedException extends Exception {} class CloneNotSupportedException extends Exception {}
class ReflectiveOperationException extends Exception {} class ClassNotFoundException extends ReflectiveOperationException {} class IllegalAccessException extends ReflectiveOperationException {}
class InstantiationException extends ReflectiveOperationException {} class NoSuchFieldException extends ReflectiveOperationException {} class NoSuchMethodException extends ReflectiveOperationException {}
class IllegalArgumentException extends RuntimeException {} class NumberFormatException extends IllegalArgumentException {} class IllegalThreadStateException extends IllegalArgumentException {}
class IndexOutOfBoundsException extends RuntimeException {} class ArrayIndexOutOfBoundsException extends IndexOutOfBoundsException {} class StringIndexOutOfBoundsException extends IndexOutOfBoundsException {}
class IllegalStateException extends RuntimeException {} class NullPointerException extends RuntimeException {} class UnsupportedOperationException extends RuntimeException {} class ClassCastException extends RuntimeException {}
class ArithmeticException extends RuntimeException {} class ArrayStoreException extends RuntimeException {} class NegativeArraySizeException extends RuntimeException {} class SecurityException extends RuntimeException {}
class IllegalMonitorStateException extends RuntimeException {} class IllegalCallerException extends RuntimeException {} class TypeNotPresentException extends RuntimeException {} class MatchException extends RuntimeException {}
class EnumConstantNotPresentException extends RuntimeException {} class WrongThreadException extends RuntimeException {} class LayerInstantiationException extends RuntimeException {}
class Error extends Throwable {} class AssertionError extends Error {} class ThreadDeath extends Error {} class VirtualMachineError extends Error {} class OutOfMemoryError extends VirtualMachineError {}
class StackOverflowError extends VirtualMachineError {} class InternalError extends VirtualMachineError {} class UnknownError extends VirtualMachineError {}
class LinkageError extends Error {} class NoClassDefFoundError extends LinkageError {} class ExceptionInInitializerError extends LinkageError {} class UnsatisfiedLinkError extends LinkageError {} class VerifyError extends LinkageError {}
class BootstrapMethodError extends LinkageError {} class ClassCircularityError extends LinkageError {} class ClassFormatError extends LinkageError {} class UnsupportedClassVersionError extends ClassFormatError {}
class IncompatibleClassChangeError extends LinkageError {} class AbstractMethodError extends IncompatibleClassChangeError {} class IllegalAccessError extends IncompatibleClassChangeError {}
class InstantiationError extends IncompatibleClassChangeError {} class NoSuchFieldError extends IncompatibleClassChangeError {} class NoSuchMethodError extends IncompatibleClassChangeError {}
