use std::ops::Deref;

pub struct OnceCell<T> {}
impl<T> OnceCell<T> {
    fn get(&self) -> Option<T>;
    fn get_or_init(&self, make: impl FnOnce() -> T) -> &T;
    fn get_or_try_init<E>(&self, make: impl FnOnce() -> Result<T, E>) -> Result<T, E>;
}

pub struct Lazy<T> {}
impl<T> Deref for Lazy<T> { type Target = T; }
