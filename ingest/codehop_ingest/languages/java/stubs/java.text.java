import java.io.*; import java.util.*;

class Format implements Cloneable, Serializable { String format(Object v); }
class MessageFormat extends Format { static String format(String pattern, Object... a); }
class DateFormat extends Format { Date parse(String s); } class SimpleDateFormat extends DateFormat {}
class NumberFormat extends Format { Number parse(String s); static NumberFormat getInstance(Object... l); } class DecimalFormat extends NumberFormat {}
class ParseException extends Exception {}
