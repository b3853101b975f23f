import java.io.*; import java.util.function.*; import java.util.stream.*;

final class Pattern implements Serializable { int CASE_INSENSITIVE, MULTILINE, DOTALL, UNICODE_CASE; static Pattern compile(Object... a); static String quote(String s); static boolean matches(Object... a); Matcher matcher(CharSequence s); String pattern(); String[] split(Object... a); Stream<String> splitAsStream(CharSequence s); Predicate<String> asPredicate(); }
interface MatchResult { String group(Object... g); int start(Object... g); int end(Object... g); int groupCount(); }
final class Matcher implements MatchResult { boolean find(int... i); boolean matches(); boolean lookingAt(); Matcher reset(Object... s); String replaceAll(String s); String replaceAll(Function<MatchResult, String> f); String replaceFirst(Object s); Stream<MatchResult> results(); static String quoteReplacement(String s); }
class PatternSyntaxException extends IllegalArgumentException {}
