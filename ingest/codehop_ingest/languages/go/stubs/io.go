package io

type PipeReader struct{}
type PipeWriter struct{}
type SectionReader struct{}

type Reader interface{ Read(p []byte) (int, error) }
type Writer interface{ Write(p []byte) (int, error) }
type Closer interface{ Close() error }
type Seeker interface {
	Seek(offset int64, whence int) (int64, error)
}
type ReaderAt interface {
	ReadAt(p []byte, offset int64) (int, error)
}
type WriterAt interface {
	WriteAt(p []byte, offset int64) (int, error)
}
type ReaderFrom interface{ ReadFrom(r Reader) (int64, error) }
type WriterTo interface{ WriteTo(w Writer) (int64, error) }
type ByteReader interface{ ReadByte() (byte, error) }
type ByteWriter interface{ WriteByte(c byte) error }
type RuneReader interface{ ReadRune() (rune, int, error) }
type StringWriter interface{ WriteString(s string) (int, error) }
type ByteScanner interface {
	ByteReader
	UnreadByte() error
}
type RuneScanner interface {
	RuneReader
	UnreadRune() error
}
type ReadCloser interface {
	Reader
	Closer
}
type ReadSeeker interface {
	Reader
	Seeker
}
type ReadWriter interface {
	Reader
	Writer
}
type WriteCloser interface {
	Writer
	Closer
}
type WriteSeeker interface {
	Writer
	Seeker
}
type ReadSeekCloser interface {
	Reader
	Seeker
	Closer
}
type ReadWriteCloser interface {
	Reader
	Writer
	Closer
}
type ReadWriteSeeker interface {
	Reader
	Writer
	Seeker
}

func Copy(to Writer, from Reader) (int64, error)
func LimitReader(r Reader, n int64) Reader
func MultiReader(readers ...Reader) Reader
func MultiWriter(writers ...Writer) Writer
func NewSectionReader(r ReaderAt, offset, n int64) *SectionReader
func NopCloser(r Reader) ReadCloser
func Pipe() (*PipeReader, *PipeWriter)
func ReadAll(r Reader) ([]byte, error)
func ReadFull(r Reader, p []byte) (int, error)
func TeeReader(r Reader, w Writer) Reader
