package time

type Location struct{}
type Ticker struct{}
type Timer struct{}

type Duration struct{}
type Time struct{}

func (Time) Add(d Duration) Time
func (Time) In(place *Location) Time
func (Time) Sub(other Time) Duration
func (Time) UTC() Time

func NewTicker(d Duration) *Ticker
func NewTimer(d Duration) *Timer
func Now() Time
func Parse(layout, value string) (Time, error)
func Since(t Time) Duration
func Unix(seconds, nanoseconds int64) Time
