package reflect

type Type struct{}

type Value struct{}

func (Value) Elem() Value
func (Value) Field(i int) Value
func (Value) Index(i int) Value
func (Value) Type() Type

func New(t Type) Value
func TypeAssert[T any](v Value) (T, bool)
func TypeOf(v any) Type
func ValueOf(v any) Value
