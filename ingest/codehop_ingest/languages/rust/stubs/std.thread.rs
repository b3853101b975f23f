pub use std::prelude::LocalKey;

pub fn spawn<T>(run: impl FnOnce() -> T) -> JoinHandle<T>;

pub struct JoinHandle<T> {}
impl<T> JoinHandle<T> { fn join(self) -> Result<T, _>; }
