pub type Iter<T> = dyn Iterator<Item = T>;
pub type IterMut<T> = dyn Iterator<Item = T>;

pub fn from_ref<T>(item: &T) -> &[T];
