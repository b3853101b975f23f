pub use std::prelude::Vec;

pub type IntoIter<T> = dyn Iterator<Item = T>;
pub type Drain<T> = dyn Iterator<Item = T>;
