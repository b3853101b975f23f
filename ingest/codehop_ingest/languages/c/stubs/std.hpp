// What carries a type from one place to another in the standard library. An iterator is a pointer.
template <class A, class B> struct pair { pair(A first, B second) {} A first; B second; };
template <class A, class B> pair<A, B> make_pair(A first, B second) {}
template <class T> T move(T value) {}
template <class T> T forward(T value) {}
template <class T> T declval() {}
template <class T> T as_const(T value) {}
template <class T> T* addressof(T value) {}
template <class T> T next(T iterator, long count = 1) {}
template <class T> T prev(T iterator, long count = 1) {}
template <class T> T min(T one, ...) {}
template <class T> T max(T one, ...) {}
template <class T> T exchange(T one, ...) {}
template <class T> T get(...) {}
template <class T> T* get_if(...) {}
template <class T> T find(T first, ...) {}
template <class T> T find_if(T first, ...) {}
template <class T> T lower_bound(T first, ...) {}
template <class T> T upper_bound(T first, ...) {}
template <class T> T min_element(T first, ...) {}
template <class T> T max_element(T first, ...) {}
template <class F> using function = F;
template <class T> using remove_reference_t = T;
template <class T> using decay_t = T;
template <class T> using reference_wrapper = T;

template <class T> struct _holder { T* operator->() {} T& operator*() {} T* get() {} };
template <class T> struct unique_ptr : _holder<T> { T* release() {} T& operator[](long index) {} };
template <class T> struct shared_ptr : _holder<T> {};
template <class T> struct weak_ptr { shared_ptr<T> lock() {} };
template <class T> struct optional : _holder<T> { optional(T value) {} T& value() {} T value_or(...) {} };
template <class T> struct atomic { T load(...) {} T exchange(...) {} };
template <class T> struct future { T get() {} };
template <class T> struct enable_shared_from_this { shared_ptr<T> shared_from_this() {} };
template <class T> unique_ptr<T> make_unique(...) {}
template <class T> shared_ptr<T> make_shared(...) {}
template <class T> optional<T> make_optional(T value) {}
template <class T> shared_ptr<T> static_pointer_cast(...) {}
template <class T> shared_ptr<T> dynamic_pointer_cast(...) {}
template <class T> shared_ptr<T> const_pointer_cast(...) {}

template <class T> struct _range {
  typedef T value_type;
  typedef unsigned long size_type;
  typedef T* iterator;
  typedef T* const_iterator;
  typedef T* reverse_iterator;
  typedef T* const_reverse_iterator;
  T* begin() {} T* end() {} T* cbegin() {} T* cend() {} T* rbegin() {} T* rend() {}
  T* erase(...) {}
  unsigned long size() {}
  bool empty() {}
};
template <class T> struct _sequence : _range<T> {
  T& operator[](long index) {}
  T& at(long index) {} T& front() {} T& back() {} T& top() {} T* data() {}
  T& emplace_back(...) {} T* insert(...) {}
};
template <class T> struct _tree : _range<T> {
  T* find(...) {} T* lower_bound(...) {} T* upper_bound(...) {}
  pair<T*, bool> insert(...) {} pair<T*, bool> emplace(...) {} pair<T*, bool> try_emplace(...) {}
  pair<T*, T*> equal_range(...) {}
};
template <class K, class V> struct _table : _tree<pair<K, V>> { V& operator[](K key) {} V& at(K key) {} };
template <class T> struct vector : _sequence<T> {};
template <class T> struct array : _sequence<T> {};
template <class T> struct deque : _sequence<T> {};
template <class T> struct list : _sequence<T> {};
template <class T> struct forward_list : _sequence<T> {};
template <class T> struct span : _sequence<T> {};
template <class T> struct initializer_list : _sequence<T> {};
template <class T> struct stack : _sequence<T> {};
template <class T> struct queue : _sequence<T> {};
template <class T> struct priority_queue : _sequence<T> {};
template <class T> struct set : _tree<T> {};
template <class T> struct multiset : _tree<T> {};
template <class T> struct unordered_set : _tree<T> {};
template <class K, class V> struct map : _table<K, V> {};
template <class K, class V> struct multimap : _table<K, V> {};
template <class K, class V> struct unordered_map : _table<K, V> {};

struct string : _sequence<char> {
  string(const char* text, ...) {}
  const char* c_str() {} string substr(...) {} unsigned long length() {}
};
struct string_view : _sequence<char> {
  string_view(const char* text, ...) {} string_view(string text) {}
  string_view substr(...) {} unsigned long length() {}
};
string to_string(...) {}
struct istream {};
struct ostream {};
struct ifstream : istream {};
struct ofstream : ostream {};
struct fstream : istream, ostream {};
struct istringstream : istream { string str() {} };
struct ostringstream : ostream { string str() {} };
struct stringstream : istream, ostream { string str() {} };
istream cin;
ostream cout, cerr;
