pub use indexmap::IndexMap;
pub use std::collections::hash_map::{Entry, IntoIter, Iter, IterMut, Keys, OccupiedEntry, VacantEntry, Values};
