pub use once_cell::sync::{Lazy, OnceCell};
