import java.util.*; import java.util.function.*; import java.util.stream.*;

interface Streamable<T> extends Iterable<T> { Stream<T> stream(); Stream<T> get(); List<T> toList(); Set<T> toSet(); Streamable<T> filter(Predicate<T> p); }
