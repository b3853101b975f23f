package http

import (
	bufio "bufio"
	net "net"
)

type File struct{}
type Header struct{}
type PushOptions struct{}
type Request struct{}
type Response struct{}
type ServeMux struct{}

type Handler interface {
	ServeHTTP(w ResponseWriter, r *Request)
}
type RoundTripper interface {
	RoundTrip(r *Request) (*Response, error)
}
type Flusher interface{ Flush() }
type Hijacker interface {
	Hijack() (net.Conn, *bufio.ReadWriter, error)
}
type CloseNotifier interface{ CloseNotify() <-chan bool }
type Pusher interface {
	Push(target string, options *PushOptions) error
}
type FileSystem interface {
	Open(name string) (File, error)
}
type ResponseWriter interface {
	Header() Header
	Write(p []byte) (int, error)
	WriteHeader(status int)
}

func Get(url string) (*Response, error)
func NewRequest(method, url string, body any) (*Request, error)
func NewRequestWithContext(ctx any, method, url string, body any) (*Request, error)
func NewServeMux() *ServeMux
func Post(url, contentType string, body any) (*Response, error)
