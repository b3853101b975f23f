package sync

type Locker interface {
	Lock()
	Unlock()
}
type Mutex struct{}
type RWMutex struct{}

func (*Mutex) Lock()
func (*Mutex) Unlock()
func (*RWMutex) Lock()
func (*RWMutex) Unlock()
func (*RWMutex) RLock()
func (*RWMutex) RUnlock()

func OnceValue[T any](f func() T) func() T
func OnceValues[A, B any](f func() (A, B)) func() (A, B)
