package maps

func Clone[M any](m M) M
func Keys[K, V any](m map[K]V) []K
func Values[K, V any](m map[K]V) []V
