package errors

func AsType[E any](err error) (E, bool)
func Join(errs ...error) error
func New(text string) error
func Unwrap(err error) error
