package httptest

import http "net/http"

type ResponseRecorder struct{}
type Server struct{}

func NewRecorder() *ResponseRecorder
func NewRequest(method, target string, body any) *http.Request
func NewServer(handler http.Handler) *Server
