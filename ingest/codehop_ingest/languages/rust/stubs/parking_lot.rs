// include: shared/locks.rs

impl<T> Mutex<T> { fn try_lock(&self) -> Option<T>; }
impl<T> RwLock<T> {
    fn try_read(&self) -> Option<T>;
    fn try_write(&self) -> Option<T>;
}
