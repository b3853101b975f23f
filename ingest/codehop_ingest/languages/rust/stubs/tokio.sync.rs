// include: shared/locks.rs

impl<T> Mutex<T> { fn try_lock(&self) -> Result<T, _>; }
impl<T> RwLock<T> {
    fn try_read(&self) -> Result<T, _>;
    fn try_write(&self) -> Result<T, _>;
}

pub struct OnceCell<T> {}
impl<T> OnceCell<T> {
    fn get(&self) -> Option<T>;
    fn get_or_init(&self, make: impl FnOnce() -> T) -> &T;
    fn get_or_try_init<E>(&self, make: impl FnOnce() -> Result<T, E>) -> Result<T, E>;
}
