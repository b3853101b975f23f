package sql

type DB struct{}

type Null[T any] struct{ V T }
type Scanner interface{ Scan(source any) error }

func Open(driver, source string) (*DB, error)
