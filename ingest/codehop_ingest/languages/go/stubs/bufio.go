package bufio

type Reader struct{}
type Scanner struct{}
type Writer struct{}

func NewReader(r any) *Reader
func NewReaderSize(r any, size int) *Reader
func NewScanner(r any) *Scanner
func NewWriter(w any) *Writer
func NewWriterSize(w any, size int) *Writer
