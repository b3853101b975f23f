// What every Rust file sees, as far as it carries a type from one place to another.
// A name with two underscores at each end stands for syntax; see prelude.py.

use std::borrow::Cow;
use std::ops::Deref;
use std::pin::Pin;

pub struct i8 {}
pub struct i16 {}
pub struct i32 {}
pub struct i64 {}
pub struct i128 {}
pub struct isize {}
pub struct u8 {}
pub struct u16 {}
pub struct u32 {}
pub struct u64 {}
pub struct u128 {}
pub struct usize {}
pub struct f32 {}
pub struct f64 {}
pub struct bool {}
pub struct char {}
pub struct integer {}
pub struct float {}
pub struct unit {}
pub struct tuple<T> {}

pub struct range<T> {}
impl<T> Iterator for range<T> { type Item = T; }

pub struct RangeInclusive<T> {}
impl<T> Iterator for RangeInclusive<T> { type Item = T; }

pub trait Clone { fn clone(&self) -> Self; }
pub trait Default { fn default() -> Self; }
pub trait From<T> { fn from(value: T) -> Self; }
pub trait Into<T> { fn into(self) -> T; }
pub trait TryInto<T> { fn try_into(self) -> Result<T, _>; }
pub trait AsRef<T> { fn as_ref(&self) -> &T; }
pub trait AsMut<T> { fn as_mut(&mut self) -> &mut T; }
pub trait FromIterator<A> { fn from_iter<I>(items: I) -> Self; }
pub trait TryFrom<T> { type Error; fn try_from(value: T) -> Result<Self, Self::Error>; }
pub trait ToString { fn to_string(&self) -> String; }
pub trait ToOwned { fn to_owned(&self) -> Self; }

// These hold for more types than declare them, since most are derived.
impl<T> Clone for T { fn clone(&self) -> T; }
impl<T> Default for T { fn default() -> T; }
impl<T, U> From<U> for T { fn from(value: U) -> T; }
impl<T, U> TryFrom<U> for T { fn try_from(value: U) -> Result<T, _>; }
impl<T> Into<_> for T { fn into(self) -> _; }
impl<T> TryInto<_> for T { fn try_into(self) -> Result<_, _>; }
impl<T> ToString for T { fn to_string(&self) -> String; }
impl<T> ToOwned for T { fn to_owned(&self) -> T; }

pub struct Box<T> {}
impl<T> Box<T> {
    fn new(value: T) -> Box<T>;
    fn pin(value: T) -> Pin<Box<T>>;
    fn leak(boxed: Box<T>) -> &T;
    fn into_raw(boxed: Box<T>) -> *mut T;
    fn from_raw(raw: *mut T) -> Box<T>;
    fn as_ref(&self) -> &T;
    fn as_mut(&mut self) -> &mut T;
    fn clone(&self) -> Box<T>;
}
impl<T> Deref for Box<T> { type Target = T; }

pub enum Option<T> { None, Some(T) }
pub use Option::{None, Some};
impl<T> Option<T> {
    const __value__: T;
    fn unwrap(self) -> T;
    fn unwrap_unchecked(self) -> T;
    fn expect(self, message: &str) -> T;
    fn unwrap_or(self, other: T) -> T;
    fn unwrap_or_default(self) -> T;
    fn unwrap_or_else(self, make: impl FnOnce() -> T) -> T;
    fn as_ref(&self) -> Option<T>;
    fn as_mut(&mut self) -> Option<T>;
    fn as_deref(&self) -> Option<T>;
    fn as_deref_mut(&mut self) -> Option<T>;
    fn as_pin_mut(self) -> Option<T>;
    fn cloned(self) -> Option<T>;
    fn copied(self) -> Option<T>;
    fn take(&mut self) -> Option<T>;
    fn take_if(&mut self, test: impl FnOnce(T) -> bool) -> Option<T>;
    fn replace(&mut self, value: T) -> Option<T>;
    fn insert(&mut self, value: T) -> &mut T;
    fn get_or_insert(&mut self, value: T) -> &mut T;
    fn get_or_insert_default(&mut self) -> &mut T;
    fn get_or_insert_with(&mut self, make: impl FnOnce() -> T) -> &mut T;
    fn or(self, other: Option<T>) -> Option<T>;
    fn xor(self, other: Option<T>) -> Option<T>;
    fn or_else(self, make: impl FnOnce() -> Option<T>) -> Option<T>;
    fn and<U>(self, other: Option<U>) -> Option<U>;
    fn and_then<U>(self, then: impl FnOnce(T) -> Option<U>) -> Option<U>;
    fn filter(self, test: impl FnOnce(T) -> bool) -> Option<T>;
    fn inspect(self, look: impl FnOnce(T)) -> Option<T>;
    fn map<U>(self, change: impl FnOnce(T) -> U) -> Option<U>;
    fn map_or<U>(self, other: U, change: impl FnOnce(T) -> U) -> U;
    fn map_or_else<U>(self, make: impl FnOnce() -> U, change: impl FnOnce(T) -> U) -> U;
    fn ok_or<E>(self, error: E) -> Result<T, E>;
    fn ok_or_else<E>(self, make: impl FnOnce() -> E) -> Result<T, E>;
    fn zip<U>(self, other: Option<U>) -> Option<(T, U)>;
    fn is_some(&self) -> bool;
    fn is_none(&self) -> bool;
    fn is_some_and(self, test: impl FnOnce(T) -> bool) -> bool;
    fn is_none_or(self, test: impl FnOnce(T) -> bool) -> bool;
    fn iter(&self) -> impl Iterator<Item = T>;
    fn iter_mut(&mut self) -> impl Iterator<Item = T>;
}
impl<T> Option<Option<T>> { fn flatten(self) -> Option<T>; }
impl<T, E> Option<Result<T, E>> { fn transpose(self) -> Result<Option<T>, E>; }
impl<T> IntoIterator for Option<T> { type Item = T; }

pub enum Result<T, E> { Ok(T), Err(E) }
pub use Result::{Err, Ok};
impl<T, E> Result<T, E> {
    const __value__: T;
    const __error__: E;
    fn unwrap(self) -> T;
    fn expect(self, message: &str) -> T;
    fn unwrap_or(self, other: T) -> T;
    fn unwrap_or_default(self) -> T;
    fn unwrap_or_else(self, make: impl FnOnce(E) -> T) -> T;
    fn unwrap_err(self) -> E;
    fn expect_err(self, message: &str) -> E;
    fn ok(self) -> Option<T>;
    fn err(self) -> Option<E>;
    fn as_ref(&self) -> Result<T, E>;
    fn as_mut(&mut self) -> Result<T, E>;
    fn as_deref(&self) -> Result<T, E>;
    fn cloned(self) -> Result<T, E>;
    fn copied(self) -> Result<T, E>;
    fn and<U>(self, other: Result<U, E>) -> Result<U, E>;
    fn and_then<U>(self, then: impl FnOnce(T) -> Result<U, E>) -> Result<U, E>;
    fn or<F>(self, other: Result<T, F>) -> Result<T, F>;
    fn or_else<F>(self, then: impl FnOnce(E) -> Result<T, F>) -> Result<T, F>;
    fn inspect(self, look: impl FnOnce(T)) -> Result<T, E>;
    fn inspect_err(self, look: impl FnOnce(E)) -> Result<T, E>;
    fn map<U>(self, change: impl FnOnce(T) -> U) -> Result<U, E>;
    fn map_err<F>(self, change: impl FnOnce(E) -> F) -> Result<T, F>;
    fn map_or<U>(self, other: U, change: impl FnOnce(T) -> U) -> U;
    fn map_or_else<U>(self, make: impl FnOnce(E) -> U, change: impl FnOnce(T) -> U) -> U;
    fn is_ok(&self) -> bool;
    fn is_err(&self) -> bool;
    fn is_ok_and(self, test: impl FnOnce(T) -> bool) -> bool;
    fn is_err_and(self, test: impl FnOnce(E) -> bool) -> bool;
    fn iter(&self) -> impl Iterator<Item = T>;
}
impl<T, E> Result<Option<T>, E> { fn transpose(self) -> Option<Result<T, E>>; }
impl<T, E> IntoIterator for Result<T, E> { type Item = T; }

// anyhow and eyre add these to both.
pub trait Context {}
impl<T, E> Context for Result<T, E> {
    fn context<C>(self, context: C) -> Result<T, _>;
    fn with_context<C>(self, context: C) -> Result<T, _>;
    fn wrap_err<C>(self, context: C) -> Result<T, _>;
    fn wrap_err_with<C>(self, context: C) -> Result<T, _>;
}
impl<T> Context for Option<T> {
    fn context<C>(self, context: C) -> Result<T, _>;
    fn with_context<C>(self, context: C) -> Result<T, _>;
}

impl bool {
    fn then<T>(self, make: impl FnOnce() -> T) -> Option<T>;
    fn then_some<T>(self, value: T) -> Option<T>;
}

pub trait IntoIterator {
    type Item;
    fn into_iter(self) -> impl Iterator<Item = Self::Item>;
}

pub trait DoubleEndedIterator: Iterator<Item = Self::Item> { type Item; }
pub trait ExactSizeIterator: Iterator<Item = Self::Item> { type Item; }

// It also has what only some iterators have, and the commonest methods of itertools.
pub trait Iterator: IntoIterator<Item = Self::Item> {
    type Item;
    fn into_iter(self) -> Self;
    fn by_ref(&mut self) -> &mut Self;
    fn next(self) -> Option<Self::Item>;
    fn next_back(self) -> Option<Self::Item>;
    fn peek(self) -> Option<Self::Item>;
    fn peek_mut(self) -> Option<Self::Item>;
    fn last(self) -> Option<Self::Item>;
    fn max(self) -> Option<Self::Item>;
    fn min(self) -> Option<Self::Item>;
    fn nth(self, count: usize) -> Option<Self::Item>;
    fn nth_back(self, count: usize) -> Option<Self::Item>;
    fn rev(self) -> impl Iterator<Item = Self::Item>;
    fn cloned(self) -> impl Iterator<Item = Self::Item>;
    fn copied(self) -> impl Iterator<Item = Self::Item>;
    fn cycle(self) -> impl Iterator<Item = Self::Item>;
    fn fuse(self) -> impl Iterator<Item = Self::Item>;
    fn peekable(self) -> impl Iterator<Item = Self::Item>;
    fn sorted(self) -> impl Iterator<Item = Self::Item>;
    fn unique(self) -> impl Iterator<Item = Self::Item>;
    fn dedup(self) -> impl Iterator<Item = Self::Item>;
    fn skip(self, count: usize) -> impl Iterator<Item = Self::Item>;
    fn take(self, count: usize) -> impl Iterator<Item = Self::Item>;
    fn step_by(self, count: usize) -> impl Iterator<Item = Self::Item>;
    fn filter<B>(self, look: impl FnMut(Self::Item) -> B) -> impl Iterator<Item = Self::Item>;
    fn inspect<B>(self, look: impl FnMut(Self::Item) -> B) -> impl Iterator<Item = Self::Item>;
    fn skip_while<B>(self, look: impl FnMut(Self::Item) -> B) -> impl Iterator<Item = Self::Item>;
    fn take_while<B>(self, look: impl FnMut(Self::Item) -> B) -> impl Iterator<Item = Self::Item>;
    fn sorted_by_key<B>(self, look: impl FnMut(Self::Item) -> B) -> impl Iterator<Item = Self::Item>;
    fn unique_by<B>(self, look: impl FnMut(Self::Item) -> B) -> impl Iterator<Item = Self::Item>;
    fn find<B>(self, look: impl FnMut(Self::Item) -> B) -> Option<Self::Item>;
    fn rfind<B>(self, look: impl FnMut(Self::Item) -> B) -> Option<Self::Item>;
    fn next_if<B>(self, look: impl FnMut(Self::Item) -> B) -> Option<Self::Item>;
    fn max_by_key<B>(self, look: impl FnMut(Self::Item) -> B) -> Option<Self::Item>;
    fn min_by_key<B>(self, look: impl FnMut(Self::Item) -> B) -> Option<Self::Item>;
    fn max_by<B>(self, look: impl FnMut(Self::Item, Self::Item) -> B) -> Option<Self::Item>;
    fn min_by<B>(self, look: impl FnMut(Self::Item, Self::Item) -> B) -> Option<Self::Item>;
    fn reduce<B>(self, look: impl FnMut(Self::Item, Self::Item) -> B) -> Option<Self::Item>;
    fn all(self, test: impl FnMut(Self::Item) -> bool) -> bool;
    fn any(self, test: impl FnMut(Self::Item) -> bool) -> bool;
    fn position(self, test: impl FnMut(Self::Item) -> bool) -> Option<usize>;
    fn rposition(self, test: impl FnMut(Self::Item) -> bool) -> Option<usize>;
    fn sorted_by(self, order: impl FnMut(Self::Item, Self::Item)) -> impl Iterator<Item = Self::Item>;
    fn chain<U>(self, other: U) -> impl Iterator<Item = Self::Item>;
    fn enumerate(self) -> impl Iterator<Item = (usize, Self::Item)>;
    fn zip<U>(self, other: impl IntoIterator<Item = U>) -> impl Iterator<Item = (Self::Item, U)>;
    fn map<B>(self, change: impl FnMut(Self::Item) -> B) -> impl Iterator<Item = B>;
    fn filter_map<B>(self, change: impl FnMut(Self::Item) -> Option<B>) -> impl Iterator<Item = B>;
    fn map_while<B>(self, change: impl FnMut(Self::Item) -> Option<B>) -> impl Iterator<Item = B>;
    fn flat_map<B>(self, change: impl FnMut(Self::Item) -> impl IntoIterator<Item = B>) -> impl Iterator<Item = B>;
    fn scan<S, B>(self, state: S, step: impl FnMut(S, Self::Item) -> Option<B>) -> impl Iterator<Item = B>;
    fn find_map<B>(self, change: impl FnMut(Self::Item) -> Option<B>) -> Option<B>;
    fn fold<B>(self, first: B, step: impl FnMut(B, Self::Item) -> B) -> B;
    fn rfold<B>(self, first: B, step: impl FnMut(B, Self::Item) -> B) -> B;
    fn try_fold<B, R>(self, first: B, step: impl FnMut(B, Self::Item) -> R) -> R;
    fn for_each(self, run: impl FnMut(Self::Item));
    fn try_for_each<R>(self, run: impl FnMut(Self::Item) -> R) -> R;
    fn partition(self, test: impl FnMut(Self::Item) -> bool) -> (Vec<Self::Item>, Vec<Self::Item>);
    fn collect_vec(self) -> Vec<Self::Item>;
    fn count(self) -> usize;
    fn sum<S>(self) -> S;
}
impl<T, I: IntoIterator<Item = T>> dyn Iterator<Item = I> {
    fn flatten(self) -> impl Iterator<Item = T>;
}

pub struct slice<T> { __item__: T }
impl<T> IntoIterator for slice<T> { type Item = T; }
impl<T> slice<T> {
    fn index<I>(&self, at: I) -> &T;
    fn len(&self) -> usize;
    fn is_empty(&self) -> bool;
    fn contains(&self, item: &T) -> bool;
    fn get<I>(&self, at: I) -> Option<T>;
    fn get_mut<I>(&mut self, at: I) -> Option<T>;
    fn get_unchecked<I>(&self, at: I) -> &T;
    fn get_unchecked_mut<I>(&mut self, at: I) -> &mut T;
    fn first(&self) -> Option<T>;
    fn first_mut(&self) -> Option<T>;
    fn last(&self) -> Option<T>;
    fn last_mut(&self) -> Option<T>;
    fn iter(&self) -> impl Iterator<Item = T>;
    fn iter_mut(&self) -> impl Iterator<Item = T>;
    fn to_vec(&self) -> Vec<T>;
    fn into_vec(&self) -> Vec<T>;
    fn to_owned(&self) -> Vec<T>;
    fn as_slice(&self) -> &[T];
    fn as_mut_slice(&self) -> &[T];
    fn as_ref(&self) -> &[T];
    fn as_mut(&self) -> &[T];
    fn split_first(&self) -> Option<(T, &[T])>;
    fn split_first_mut(&self) -> Option<(T, &[T])>;
    fn split_last(&self) -> Option<(T, &[T])>;
    fn split_last_mut(&self) -> Option<(T, &[T])>;
    fn split_at(&self, at: usize) -> (&[T], &[T]);
    fn split_at_mut(&self, at: usize) -> (&[T], &[T]);
    fn chunks(&self, size: usize) -> impl Iterator<Item = &[T]>;
    fn chunks_mut(&self, size: usize) -> impl Iterator<Item = &[T]>;
    fn chunks_exact(&self, size: usize) -> impl Iterator<Item = &[T]>;
    fn windows(&self, size: usize) -> impl Iterator<Item = &[T]>;
    fn sort_by(&mut self, order: impl FnMut(T, T));
    fn sort_unstable_by(&mut self, order: impl FnMut(T, T));
    fn sort_by_key(&mut self, key: impl FnMut(T));
    fn sort_unstable_by_key(&mut self, key: impl FnMut(T));
    fn sort_by_cached_key(&mut self, key: impl FnMut(T));
    fn binary_search_by(&self, order: impl FnMut(T)) -> Result<usize, usize>;
    fn binary_search_by_key<B>(&self, wanted: &B, key: impl FnMut(T) -> B) -> Result<usize, usize>;
    fn partition_point(&self, test: impl FnMut(T) -> bool) -> usize;
    fn map<U>(self, change: impl FnMut(T) -> U) -> [U];
}

pub struct Vec<T> { __item__: T }
impl<T> Deref for Vec<T> { type Target = [T]; }
impl<T> IntoIterator for Vec<T> { type Item = T; }
impl<T> Vec<T> {
    const __sliced__: [T];
    fn __filled__<U>(&self, item: U) -> Vec<U>;
    fn new() -> Vec<T>;
    fn with_capacity(count: usize) -> Vec<T>;
    fn from_iter(items: impl IntoIterator<Item = T>) -> Vec<T>;
    fn push(&mut self, item: T);
    fn pop(&mut self) -> Option<T>;
    fn remove(&mut self, at: usize) -> T;
    fn swap_remove(&mut self, at: usize) -> T;
    fn split_off(&mut self, at: usize) -> Vec<T>;
    fn drain<R>(&mut self, range: R) -> impl Iterator<Item = T>;
    fn retain(&mut self, test: impl FnMut(T) -> bool);
    fn retain_mut(&mut self, test: impl FnMut(T) -> bool);
    fn dedup_by(&mut self, test: impl FnMut(T, T) -> bool);
    fn dedup_by_key(&mut self, key: impl FnMut(T));
    fn into_boxed_slice(self) -> Box<[T]>;
}

pub struct str {}
impl str {
    fn parse<F>(&self) -> Result<F, _>;
    fn len(&self) -> usize;
    fn is_empty(&self) -> bool;
    fn as_bytes(&self) -> &[u8];
    fn chars(&self) -> impl Iterator<Item = char>;
    fn bytes(&self) -> impl Iterator<Item = u8>;
    fn char_indices(&self) -> impl Iterator<Item = (usize, char)>;
    fn trim(&self) -> &str;
    fn trim_start(&self) -> &str;
    fn trim_end(&self) -> &str;
    fn as_ref(&self) -> &str;
    fn to_owned(&self) -> String;
    fn to_lowercase(&self) -> String;
    fn to_uppercase(&self) -> String;
    fn to_ascii_lowercase(&self) -> String;
    fn to_ascii_uppercase(&self) -> String;
    fn lines(&self) -> impl Iterator<Item = &str>;
    fn split_whitespace(&self) -> impl Iterator<Item = &str>;
    fn split<P>(&self, pattern: P) -> impl Iterator<Item = &str>;
    fn rsplit<P>(&self, pattern: P) -> impl Iterator<Item = &str>;
    fn split_inclusive<P>(&self, pattern: P) -> impl Iterator<Item = &str>;
    fn split_terminator<P>(&self, pattern: P) -> impl Iterator<Item = &str>;
    fn trim_matches<P>(&self, pattern: P) -> &str;
    fn trim_start_matches<P>(&self, pattern: P) -> &str;
    fn trim_end_matches<P>(&self, pattern: P) -> &str;
    fn strip_prefix<P>(&self, pattern: P) -> Option<&str>;
    fn strip_suffix<P>(&self, pattern: P) -> Option<&str>;
    fn get<P>(&self, pattern: P) -> Option<&str>;
    fn split_once<P>(&self, pattern: P) -> Option<(&str, &str)>;
    fn rsplit_once<P>(&self, pattern: P) -> Option<(&str, &str)>;
    fn contains<P>(&self, pattern: P) -> bool;
    fn starts_with<P>(&self, pattern: P) -> bool;
    fn ends_with<P>(&self, pattern: P) -> bool;
    fn replace<P>(&self, pattern: P, with: &str) -> String;
    fn repeat(&self, count: usize) -> String;
}

pub struct String {}
impl Deref for String { type Target = str; }
impl String {
    const __sliced__: str;
    fn new() -> String;
    fn with_capacity(count: usize) -> String;
    fn from_utf8(bytes: Vec<u8>) -> Result<String, _>;
    fn from_utf8_lossy(bytes: &[u8]) -> Cow<str>;
    fn as_str(&self) -> &str;
    fn into_bytes(self) -> Vec<u8>;
}

pub struct LocalKey<T> {}
impl<T> LocalKey<T> {
    fn with<R>(&self, run: impl FnOnce(T) -> R) -> R;
    fn try_with<R>(&self, run: impl FnOnce(T) -> R) -> Result<R, _>;
}
