package flag

type ErrorHandling struct{}
type FlagSet struct{}

type Value interface {
	String() string
	Set(value string) error
}

func NewFlagSet(name string, handling ErrorHandling) *FlagSet
