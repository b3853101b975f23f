pub use std::prelude::{DoubleEndedIterator, ExactSizeIterator, FromIterator, IntoIterator, Iterator};

pub fn once<T>(item: T) -> impl Iterator<Item = T>;
pub fn repeat<T>(item: T) -> impl Iterator<Item = T>;
pub fn repeat_with<T>(make: impl FnMut() -> T) -> impl Iterator<Item = T>;
pub fn from_fn<T>(make: impl FnMut() -> Option<T>) -> impl Iterator<Item = T>;
pub fn successors<T>(first: Option<T>, next: impl FnMut(T) -> Option<T>) -> impl Iterator<Item = T>;
pub fn zip<A, B>(a: impl IntoIterator<Item = A>, b: impl IntoIterator<Item = B>) -> impl Iterator<Item = (A, B)>;

// An adapter that keeps its iterator's items stands for that iterator.
pub type Cloned<I> = I;
pub type Copied<I> = I;
pub type Fuse<I> = I;
pub type Peekable<I> = I;
pub type Rev<I> = I;
pub type Skip<I> = I;
pub type Take<I> = I;
pub type Chain<A, B> = A;
pub type Filter<I, P> = I;

pub struct Enumerate<I> {}
impl<T, I: Iterator<Item = T>> Iterator for Enumerate<I> { type Item = (usize, T); }
