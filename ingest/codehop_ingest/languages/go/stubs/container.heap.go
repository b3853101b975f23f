package heap

import sort "sort"

type Interface interface {
	sort.Interface
	Push(x any)
	Pop() any
}
