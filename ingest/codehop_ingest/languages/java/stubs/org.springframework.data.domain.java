import java.util.*; import java.util.function.*; import java.util.stream.*; import org.springframework.data.util.*;

interface Example<T> { static <T> Example<T> of(T probe, Object... matcher) {} }
interface Pageable { static Pageable unpaged(Object... sort) {} static Pageable ofSize(int size) {} }
class PageRequest implements Pageable { static PageRequest of(Object... a); PageRequest withSort(Object... a); }
class Sort { static Sort by(Object... a); static Sort unsorted(); Sort ascending(); Sort descending(); Sort and(Sort other); }
interface Slice<T> extends Streamable<T> { List<T> getContent(); <U> Slice<U> map(Function<T, U> f); }
interface Page<T> extends Slice<T> { <U> Page<U> map(Function<T, U> f); }
interface Window<T> extends Streamable<T> { List<T> getContent(); <U> Window<U> map(Function<T, U> f); }
class PageImpl<T> implements Page<T> { PageImpl(List<T> content); PageImpl(List<T> content, Object page, long total); }
