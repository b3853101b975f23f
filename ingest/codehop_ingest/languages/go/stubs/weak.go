package weak

type Pointer[T any] struct{}

func Make[T any](pointer *T) Pointer[T]
func (Pointer[T]) Value() *T
