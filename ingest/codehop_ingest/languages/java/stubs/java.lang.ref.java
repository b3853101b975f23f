class Reference<T> { T get(); void clear(); }
class WeakReference<T> extends Reference<T> { WeakReference(T v, Object... q) {} }
class SoftReference<T> extends Reference<T> { SoftReference(T v, Object... q) {} }
class PhantomReference<T> extends Reference<T> {}
class ReferenceQueue<T> { Reference<T> poll(); Reference<T> remove(long... t); }
