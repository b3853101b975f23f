import java.io.*; import java.time.chrono.*; import java.time.temporal.*;

final class Duration implements TemporalAmount, Comparable<Duration>, Serializable {
  Duration ZERO; static Duration of(Object... a); static Duration ofNanos(long n); static Duration ofMillis(long n); static Duration ofSeconds(long... n); static Duration ofMinutes(long n); static Duration ofHours(long n); static Duration ofDays(long n); static Duration between(Object a, Object b); static Duration parse(Object s);
  Duration plus(Object... a); Duration minus(Object... a); Duration plusMillis(long n); Duration plusSeconds(long n); Duration minusMillis(long n); Duration multipliedBy(long n); Duration dividedBy(long n); Duration negated(); Duration abs();
  long toNanos(); long toMillis(); long toSeconds(); long getSeconds(); long toMinutes(); long toHours(); long toDays(); int getNano(); boolean isZero(); boolean isNegative();
}
final class Period implements TemporalAmount, Serializable { static Period of(int... a); static Period ofDays(int n); static Period between(Object a, Object b); int getYears(); int getMonths(); int getDays(); }
final class Instant implements Temporal, Comparable<Instant>, Serializable {
  Instant EPOCH, MIN, MAX; static Instant now(Clock... c); static Instant ofEpochMilli(long n); static Instant ofEpochSecond(long... n); static Instant parse(Object s); static Instant from(Object t); Instant truncatedTo(Object u);
  Instant plus(Object... a); Instant minus(Object... a); Instant plusNanos(long n); Instant plusMillis(long n); Instant plusSeconds(long n); Instant minusNanos(long n); Instant minusMillis(long n); Instant minusSeconds(long n);
  long toEpochMilli(); long getEpochSecond(); int getNano(); boolean isBefore(Instant i); boolean isAfter(Instant i); ZonedDateTime atZone(ZoneId z); OffsetDateTime atOffset(ZoneOffset o);
}
final class LocalDate implements ChronoLocalDate, Serializable {
  static LocalDate now(Object... c); static LocalDate of(Object... a); static LocalDate parse(Object... a); static LocalDate from(Object t); LocalDate with(Object... a); LocalDate plus(Object... a); LocalDate minus(Object... a);
  LocalDate plusDays(long n); LocalDate plusWeeks(long n); LocalDate plusMonths(long n); LocalDate plusYears(long n); LocalDate minusDays(long n); LocalDate minusWeeks(long n); LocalDate minusMonths(long n); LocalDate minusYears(long n);
  int getYear(); int getMonthValue(); int getDayOfMonth(); LocalDateTime atTime(LocalTime t); LocalDateTime atTime(int h, int... m); LocalDateTime atStartOfDay(); ZonedDateTime atStartOfDay(ZoneId z);
}
final class LocalTime implements Temporal, Comparable<LocalTime>, Serializable { LocalTime MIN, MAX, NOON, MIDNIGHT; static LocalTime now(Object... c); static LocalTime of(int... a); static LocalTime parse(Object... a); int getHour(); int getMinute(); int getSecond(); String format(Object f); }
final class LocalDateTime implements ChronoLocalDateTime<LocalDate>, Serializable {
  static LocalDateTime now(Object... c); static LocalDateTime of(Object... a); static LocalDateTime ofInstant(Object... a); static LocalDateTime parse(Object... a); LocalDateTime with(Object... a); LocalDateTime plus(Object... a); LocalDateTime minus(Object... a); LocalDateTime truncatedTo(Object u);
  LocalDateTime plusSeconds(long n); LocalDateTime plusMinutes(long n); LocalDateTime plusHours(long n); LocalDateTime plusDays(long n); LocalDateTime minusSeconds(long n); LocalDateTime minusMinutes(long n); LocalDateTime minusHours(long n); LocalDateTime minusDays(long n);
  ZonedDateTime atZone(ZoneId z); OffsetDateTime atOffset(ZoneOffset o); int getYear(); int getHour();
}
final class ZonedDateTime implements ChronoZonedDateTime<LocalDate>, Serializable { static ZonedDateTime now(Object... c); static ZonedDateTime of(Object... a); static ZonedDateTime ofInstant(Object... a); static ZonedDateTime parse(Object... a); ZonedDateTime plus(Object... a); ZonedDateTime minus(Object... a); ZonedDateTime plusDays(long n); ZonedDateTime minusDays(long n); ZonedDateTime withZoneSameInstant(ZoneId z); LocalDateTime toLocalDateTime(); OffsetDateTime toOffsetDateTime(); }
final class OffsetDateTime implements Temporal, Comparable<OffsetDateTime>, Serializable { static OffsetDateTime now(Object... c); static OffsetDateTime of(Object... a); static OffsetDateTime ofInstant(Object... a); static OffsetDateTime parse(Object... a); OffsetDateTime plus(Object... a); OffsetDateTime minus(Object... a); Instant toInstant(); LocalDate toLocalDate(); LocalDateTime toLocalDateTime(); ZoneOffset getOffset(); String format(Object f); }
class ZoneId implements Serializable { static ZoneId of(Object... a); static ZoneId systemDefault(); String getId(); }
final class ZoneOffset extends ZoneId { ZoneOffset UTC; static ZoneOffset of(String s); static ZoneOffset ofHours(int n); }
class Clock { static Clock systemUTC(); static Clock systemDefaultZone(); static Clock fixed(Instant i, ZoneId z); Instant instant(); long millis(); ZoneId getZone(); }
