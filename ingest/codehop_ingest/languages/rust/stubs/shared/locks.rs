// A guard stands for what it guards.
pub type MutexGuard<T> = T;
pub type RwLockReadGuard<T> = T;
pub type RwLockWriteGuard<T> = T;

pub struct Mutex<T> {}
impl<T> Mutex<T> {
    fn new(value: T) -> Mutex<T>;
    fn lock(&self) -> T;
    fn get_mut(&self) -> T;
    fn into_inner(&self) -> T;
}

pub struct RwLock<T> {}
impl<T> RwLock<T> {
    fn new(value: T) -> RwLock<T>;
    fn read(&self) -> T;
    fn write(&self) -> T;
    fn get_mut(&self) -> T;
    fn into_inner(&self) -> T;
}
