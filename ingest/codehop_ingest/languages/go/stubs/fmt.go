package fmt

type State struct{}

type Stringer interface{ String() string }
type GoStringer interface{ GoString() string }
type Formatter interface{ Format(f State, verb rune) }

func Errorf(format string, a ...any) error
func Sprint(a ...any) string
func Sprintf(format string, a ...any) string
