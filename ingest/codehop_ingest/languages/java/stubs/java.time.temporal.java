interface TemporalAccessor { int get(Object f); long getLong(Object f); }
interface Temporal extends TemporalAccessor { long until(Temporal t, TemporalUnit u); }
interface TemporalAmount {}
interface TemporalUnit { long between(Temporal a, Temporal b); boolean isTimeBased(); }
final class ChronoUnit extends Enum<ChronoUnit> implements TemporalUnit { ChronoUnit NANOS, MICROS, MILLIS, SECONDS, MINUTES, HOURS, DAYS, WEEKS, MONTHS, YEARS; }
