// The predeclared names, and the types that Go spells with punctuation (see prelude.py).
//
// Stubs declare only what helps to resolve a project's own calls: generics, through which its
// types pass; interfaces, which its own embed; and the results of common functions, so that a
// call on one is known to be external. Whatever a stub lacks is external all the same. A stub
// names each of its imports, since no module map does that for it.
package builtin

type __slice__[T any] struct {
	__key__     int
	__element__ T
}
type __map__[K, V any] struct {
	__key__     K
	__element__ V
}
type __chan__[T any] struct{ __key__, __element__ T }
type __results__[T any] struct{}
type __empty__ struct{}

type any interface{}
type comparable interface{}
type error interface{ Error() string }

type string struct {
	__key__     int
	__element__ uint8
}
type int struct{ __key__ int }
type (
	bool       struct{}
	int8       struct{}
	int16      struct{}
	int32      struct{}
	int64      struct{}
	uint       struct{}
	uint8      struct{}
	uint16     struct{}
	uint32     struct{}
	uint64     struct{}
	uintptr    struct{}
	float32    struct{}
	float64    struct{}
	complex64  struct{}
	complex128 struct{}
	byte       = uint8
	rune       = int32
)

func append[S any](slice S, items ...any) S
func cap(v any) int
func copy(to, from any) int
func len(v any) int
func max[T any](values ...T) T
func min[T any](values ...T) T
func recover() any
