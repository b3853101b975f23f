// What the language has built in and no package declares: primitive types, arrays and operators.
import java.io.Serializable;
import java.util.Iterator;

final class boolean {} final class char {} final class byte {} final class short {}
final class int {} final class long {} final class float {} final class double {}
final class array<T> implements Cloneable, Serializable { int length; T $item; array<T> clone(); Iterator<T> iterator(); }

int $promote(int a, int b); long $promote(long a, long b); float $promote(float a, float b);
double $promote(double a, double b); boolean $promote(boolean a, boolean b);
int $plus(int a, int b); long $plus(long a, long b); float $plus(float a, float b); double $plus(double a, double b);
String $plus(String a, String b); String $plus(String a, Object b); String $plus(Object a, String b);
