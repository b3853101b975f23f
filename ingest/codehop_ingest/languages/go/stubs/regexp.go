package regexp

type Regexp struct{}

func Compile(pattern string) (*Regexp, error)
func MustCompile(pattern string) *Regexp
