package fs

import time "time"

type FileMode struct{}

type FS interface {
	Open(name string) (File, error)
}
type File interface {
	Stat() (FileInfo, error)
	Read(p []byte) (int, error)
	Close() error
}
type FileInfo interface {
	Name() string
	Size() int64
	Mode() FileMode
	ModTime() time.Time
	IsDir() bool
	Sys() any
}
type DirEntry interface {
	Name() string
	IsDir() bool
	Type() FileMode
	Info() (FileInfo, error)
}

func ReadDir(fsys FS, name string) ([]DirEntry, error)
func Stat(fsys FS, name string) (FileInfo, error)
