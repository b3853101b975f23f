package slices

func Clip[S any](s S) S
func Clone[S any](s S) S
func Compact[S any](s S) S
func CompactFunc[S any](s S, eq any) S
func Delete[S any](s S, i, j int) S
func DeleteFunc[S any](s S, del any) S
func Grow[S any](s S, n int) S
func Insert[S any](s S, i int, v ...any) S
func Max[E any](s []E) E
func MaxFunc[E any](s []E, cmp any) E
func Min[E any](s []E) E
func MinFunc[E any](s []E, cmp any) E
func Replace[S any](s S, i, j int, v ...any) S
