use std::ops::Deref;

pub fn take<T>(place: &mut T) -> T;
pub fn replace<T>(place: &mut T, value: T) -> T;

pub struct ManuallyDrop<T> {}
impl<T> ManuallyDrop<T> {
    fn new(value: T) -> ManuallyDrop<T>;
    fn into_inner(slot: ManuallyDrop<T>) -> T;
}
impl<T> Deref for ManuallyDrop<T> { type Target = T; }
