package json

type Decoder struct{}
type Encoder struct{}

type Marshaler interface{ MarshalJSON() ([]byte, error) }
type Unmarshaler interface{ UnmarshalJSON(data []byte) error }

func Marshal(v any) ([]byte, error)
func NewDecoder(r any) *Decoder
func NewEncoder(w any) *Encoder
