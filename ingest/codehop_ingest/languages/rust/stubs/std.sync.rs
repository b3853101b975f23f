use std::ops::Deref;

pub struct Arc<T> {}
impl<T> Arc<T> {
    fn new(value: T) -> Arc<T>;
    fn clone(&self) -> Arc<T>;
    fn as_ref(&self) -> &T;
    fn downgrade(this: &Arc<T>) -> Weak<T>;
    fn make_mut(this: &mut Arc<T>) -> &mut T;
    fn get_mut(this: &mut Arc<T>) -> Option<T>;
    fn into_inner(this: Arc<T>) -> Option<T>;
    fn try_unwrap(this: Arc<T>) -> Result<T, Arc<T>>;
}
impl<T> Deref for Arc<T> { type Target = T; }

pub struct Weak<T> {}
impl<T> Weak<T> { fn upgrade(&self) -> Option<Arc<T>>; }

// A guard stands for what it guards.
pub type MutexGuard<T> = T;
pub type RwLockReadGuard<T> = T;
pub type RwLockWriteGuard<T> = T;

pub struct Mutex<T> {}
impl<T> Mutex<T> {
    fn new(value: T) -> Mutex<T>;
    fn lock(&self) -> Result<T, _>;
    fn get_mut(&self) -> Result<T, _>;
    fn into_inner(&self) -> Result<T, _>;
    fn try_lock(&self) -> Result<T, _>;
}

pub struct RwLock<T> {}
impl<T> RwLock<T> {
    fn new(value: T) -> RwLock<T>;
    fn read(&self) -> Result<T, _>;
    fn write(&self) -> Result<T, _>;
    fn get_mut(&self) -> Result<T, _>;
    fn into_inner(&self) -> Result<T, _>;
    fn try_read(&self) -> Result<T, _>;
    fn try_write(&self) -> Result<T, _>;
}

pub struct OnceLock<T> {}
impl<T> OnceLock<T> {
    fn get(&self) -> Option<T>;
    fn get_or_init(&self, make: impl FnOnce() -> T) -> &T;
    fn get_or_try_init<E>(&self, make: impl FnOnce() -> Result<T, E>) -> Result<T, E>;
}

pub struct LazyLock<T> {}
impl<T> Deref for LazyLock<T> { type Target = T; }
