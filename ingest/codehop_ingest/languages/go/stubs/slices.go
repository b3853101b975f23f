package slices

import iter "iter"

func All[E any](s []E) iter.Seq2[int, E]
func AppendSeq[S any](s S, seq any) S
func Backward[E any](s []E) iter.Seq2[int, E]
func Chunk[S any](s S, n int) iter.Seq[S]
func Clip[S any](s S) S
func Clone[S any](s S) S
func Collect[E any](seq iter.Seq[E]) []E
func Compact[S any](s S) S
func CompactFunc[S any](s S, eq any) S
func Concat[S any](slices ...S) S
func Delete[S any](s S, i, j int) S
func DeleteFunc[S any](s S, del any) S
func Grow[S any](s S, n int) S
func Insert[S any](s S, i int, v ...any) S
func Max[E any](s []E) E
func MaxFunc[E any](s []E, cmp any) E
func Min[E any](s []E) E
func MinFunc[E any](s []E, cmp any) E
func Repeat[S any](s S, count int) S
func Replace[S any](s S, i, j int, v ...any) S
func Sorted[E any](seq iter.Seq[E]) []E
func SortedFunc[E any](seq iter.Seq[E], cmp any) []E
func SortedStableFunc[E any](seq iter.Seq[E], cmp any) []E
func Values[E any](s []E) iter.Seq[E]
