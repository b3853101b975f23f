package unsafe

func Slice[T any](first *T, length int) []T
func SliceData[T any](slice []T) *T
