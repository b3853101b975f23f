import java.time.*; import java.time.temporal.*;

interface ChronoLocalDate extends Temporal, Comparable<ChronoLocalDate> { ChronoLocalDateTime<?> atTime(LocalTime t); long toEpochDay(); String format(Object f); boolean isBefore(Object d); boolean isAfter(Object d); }
interface ChronoLocalDateTime<D> extends Temporal, Comparable<ChronoLocalDateTime<?>> { D toLocalDate(); LocalTime toLocalTime(); Instant toInstant(ZoneOffset o); ChronoZonedDateTime<D> atZone(ZoneId z); String format(Object f); boolean isBefore(Object d); boolean isAfter(Object d); }
interface ChronoZonedDateTime<D> extends Temporal, Comparable<ChronoZonedDateTime<?>> { D toLocalDate(); Instant toInstant(); ZoneId getZone(); long toEpochSecond(); String format(Object f); boolean isBefore(Object d); boolean isAfter(Object d); }
