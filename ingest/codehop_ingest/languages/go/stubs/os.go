package os

import fs "io/fs"

type DirEntry = fs.DirEntry
type FileInfo = fs.FileInfo
type FileMode = fs.FileMode
type File struct{}

func (*File) Close() error
func (*File) Name() string
func (*File) Read(p []byte) (int, error)
func (*File) ReadAt(p []byte, offset int64) (int, error)
func (*File) Seek(offset int64, whence int) (int64, error)
func (*File) Stat() (FileInfo, error)
func (*File) Write(p []byte) (int, error)

func Create(name string) (*File, error)
func CreateTemp(dir, pattern string) (*File, error)
func Lstat(name string) (FileInfo, error)
func Open(name string) (*File, error)
func OpenFile(name string, flag int, mode FileMode) (*File, error)
func Pipe() (*File, *File, error)
func ReadDir(name string) ([]DirEntry, error)
func ReadFile(name string) ([]byte, error)
func Stat(name string) (FileInfo, error)
