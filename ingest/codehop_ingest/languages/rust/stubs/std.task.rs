pub enum Poll<T> { Ready(T), Pending }
impl<T> Poll<T> {
    fn map<U>(self, change: impl FnOnce(T) -> U) -> Poll<U>;
}
impl<T, E> Poll<Result<T, E>> { const __value__: Poll<T>; }
impl<T, E> Poll<Option<Result<T, E>>> { const __value__: Poll<Option<T>>; }
