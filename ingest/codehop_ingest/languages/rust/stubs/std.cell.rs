use std::ops::Deref;

// A guard stands for what it guards.
pub type Ref<T> = T;
pub type RefMut<T> = T;

pub struct RefCell<T> {}
impl<T> RefCell<T> {
    fn new(value: T) -> RefCell<T>;
    fn borrow(&self) -> T;
    fn borrow_mut(&self) -> T;
    fn get_mut(&self) -> T;
    fn into_inner(&self) -> T;
    fn take(&self) -> T;
    fn try_borrow(&self) -> Result<T, _>;
    fn try_borrow_mut(&self) -> Result<T, _>;
    fn replace(&self, value: T) -> T;
}

pub struct Cell<T> {}
impl<T> Cell<T> {
    fn new(value: T) -> Cell<T>;
    fn get(&self) -> T;
    fn get_mut(&self) -> T;
    fn into_inner(&self) -> T;
    fn take(&self) -> T;
    fn replace(&self, value: T) -> T;
}

pub struct UnsafeCell<T> {}
impl<T> UnsafeCell<T> {
    fn get(&self) -> T;
    fn get_mut(&self) -> T;
    fn into_inner(&self) -> T;
}

pub struct OnceCell<T> {}
impl<T> OnceCell<T> {
    fn get(&self) -> Option<T>;
    fn get_or_init(&self, make: impl FnOnce() -> T) -> &T;
    fn get_or_try_init<E>(&self, make: impl FnOnce() -> Result<T, E>) -> Result<T, E>;
}

pub struct LazyCell<T> {}
impl<T> Deref for LazyCell<T> { type Target = T; }
