package bytes

type Buffer struct{}
type Reader struct{}

func (*Buffer) Bytes() []byte
func (*Buffer) Len() int
func (*Buffer) Read(p []byte) (int, error)
func (*Buffer) Reset()
func (*Buffer) String() string
func (*Buffer) Write(p []byte) (int, error)
func (*Buffer) WriteString(s string) (int, error)
func (*Reader) Read(p []byte) (int, error)
func (*Reader) ReadAt(p []byte, offset int64) (int, error)
func (*Reader) Seek(offset int64, whence int) (int64, error)

func NewBuffer(p []byte) *Buffer
func NewBufferString(s string) *Buffer
func NewReader(p []byte) *Reader
