package strings

type Reader struct{}
type Replacer struct{}

func NewReader(s string) *Reader
func NewReplacer(pairs ...string) *Replacer
