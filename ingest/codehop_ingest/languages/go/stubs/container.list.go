package list

type List struct{}

func New() *List
