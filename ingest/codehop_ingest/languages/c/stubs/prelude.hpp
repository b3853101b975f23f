// The built-in types. Keywords cannot name a class, so each number's name starts with `_`.
struct _bool {}; struct _float {}; struct _double {};
struct _char {}; struct _short {}; struct _int {}; struct _long {}; struct _long_long {};
struct _unsigned_char {}; struct _unsigned_short {}; struct _unsigned_int {};
struct _unsigned_long {}; struct _unsigned_long_long {};
using _size_t = unsigned long; using _ssize_t = long; using _ptrdiff_t = long;
using _int8_t = char; using _int16_t = short; using _int32_t = int; using _int64_t = long;
using _uint8_t = unsigned char; using _uint16_t = unsigned short;
using _uint32_t = unsigned; using _uint64_t = unsigned long;
using _intptr_t = long; using _uintptr_t = unsigned long;

template <class T> struct _pointer {
  T* operator->() {}
  T& operator*() {}
  T& operator[](long index) {}
  T* begin() {}
};
