package net

import time "time"

type IP struct{}

type Addr interface {
	Network() string
	String() string
}
type Conn interface {
	Read(p []byte) (int, error)
	Write(p []byte) (int, error)
	Close() error
	LocalAddr() Addr
	RemoteAddr() Addr
	SetDeadline(t time.Time) error
	SetReadDeadline(t time.Time) error
	SetWriteDeadline(t time.Time) error
}
type Listener interface {
	Accept() (Conn, error)
	Close() error
	Addr() Addr
}
type Error interface {
	error
	Timeout() bool
	Temporary() bool
}

func Dial(network, address string) (Conn, error)
func Listen(network, address string) (Listener, error)
func ParseIP(s string) IP
