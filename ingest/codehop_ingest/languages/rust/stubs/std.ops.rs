pub use std::prelude::{range as Range, RangeInclusive};

pub trait Deref { type Target; fn deref(&self) -> &Self::Target; }
pub trait Index<I> { type Output; fn index(&self, at: I) -> &Self::Output; }
