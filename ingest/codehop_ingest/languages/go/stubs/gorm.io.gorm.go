package gorm

// include: shared/gorm.go

type Interface[T any] struct{}

func G[T any](arguments ...any) Interface[T]

func (q Interface[T]) Where(arguments ...any) Interface[T]
func (q Interface[T]) Or(arguments ...any) Interface[T]
func (q Interface[T]) Not(arguments ...any) Interface[T]
func (q Interface[T]) Select(arguments ...any) Interface[T]
func (q Interface[T]) Omit(arguments ...any) Interface[T]
func (q Interface[T]) Distinct(arguments ...any) Interface[T]
func (q Interface[T]) Joins(arguments ...any) Interface[T]
func (q Interface[T]) Preload(arguments ...any) Interface[T]
func (q Interface[T]) Group(arguments ...any) Interface[T]
func (q Interface[T]) Having(arguments ...any) Interface[T]
func (q Interface[T]) Order(arguments ...any) Interface[T]
func (q Interface[T]) Limit(arguments ...any) Interface[T]
func (q Interface[T]) Offset(arguments ...any) Interface[T]
func (q Interface[T]) Scopes(arguments ...any) Interface[T]
func (q Interface[T]) First(context any) (T, error)
func (q Interface[T]) Last(context any) (T, error)
func (q Interface[T]) Take(context any) (T, error)
func (q Interface[T]) Find(context any) ([]T, error)
