import java.time.temporal.*;

final class DateTimeFormatter { DateTimeFormatter ISO_DATE, ISO_DATE_TIME, ISO_INSTANT, ISO_LOCAL_DATE, ISO_LOCAL_DATE_TIME, ISO_OFFSET_DATE_TIME; static DateTimeFormatter ofPattern(Object... a); DateTimeFormatter withZone(Object z); String format(Object t); TemporalAccessor parse(CharSequence s); }
