use std::ops::Deref;

pub struct Pin<T> {}
impl<T> Pin<T> {
    fn new(pointer: T) -> Pin<T>;
    fn new_unchecked(pointer: T) -> Pin<T>;
    fn as_ref(&self) -> Pin<T>;
    fn as_mut(&self) -> Pin<T>;
    fn get_mut(self) -> T;
    fn get_ref(self) -> T;
    fn get_unchecked_mut(self) -> T;
}
impl<T> Deref for Pin<T> { type Target = T; }
