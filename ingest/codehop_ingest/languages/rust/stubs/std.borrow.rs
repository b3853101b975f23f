use std::ops::Deref;

pub use std::prelude::ToOwned;

pub enum Cow<T> { Borrowed(T), Owned(T) }
impl<T> Cow<T> {
    fn as_ref(&self) -> T;
    fn to_mut(&self) -> T;
    fn into_owned(&self) -> T;
    fn clone(&self) -> Cow<T>;
}
impl<T> Deref for Cow<T> { type Target = T; }
