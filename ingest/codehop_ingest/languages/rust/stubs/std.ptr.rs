pub fn read<T>(place: *const T) -> T;

pub struct NonNull<T> {}
impl<T> NonNull<T> {
    fn new(raw: *mut T) -> Option<NonNull<T>>;
    fn new_unchecked(raw: *mut T) -> NonNull<T>;
    fn as_ptr(&self) -> &T;
    fn as_ref(&self) -> &T;
    fn as_mut(&self) -> &T;
}
