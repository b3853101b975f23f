use std::collections::hash_map::Entry;

pub struct HashMap<K, V> {}
impl<K, V> IntoIterator for HashMap<K, V> { type Item = (K, V); }
impl<K, V> HashMap<K, V> {
    fn __filled__<A, B>(&self, key: A, value: B) -> HashMap<A, B>;
    fn new() -> HashMap<K, V>;
    fn with_capacity(count: usize) -> HashMap<K, V>;
    // include: shared/map.rs
}

pub struct BTreeMap<K, V> {}
impl<K, V> IntoIterator for BTreeMap<K, V> { type Item = (K, V); }
impl<K, V> BTreeMap<K, V> {
    fn __filled__<A, B>(&self, key: A, value: B) -> BTreeMap<A, B>;
    fn new() -> BTreeMap<K, V>;
    fn with_capacity(count: usize) -> BTreeMap<K, V>;
    // include: shared/map.rs
    fn first_key_value(&self) -> Option<(K, V)>;
    fn last_key_value(&self) -> Option<(K, V)>;
    fn pop_first(&self) -> Option<(K, V)>;
    fn pop_last(&self) -> Option<(K, V)>;
    fn range<R>(&self, keys: R) -> impl Iterator<Item = (K, V)>;
    fn range_mut<R>(&self, keys: R) -> impl Iterator<Item = (K, V)>;
}

pub struct HashSet<T> {}
impl<T> IntoIterator for HashSet<T> { type Item = T; }
impl<T> HashSet<T> {
    fn __filled__<U>(&self, item: U) -> HashSet<U>;
    fn new() -> HashSet<T>;
    fn with_capacity(count: usize) -> HashSet<T>;
    fn retain(&mut self, test: impl FnMut(T) -> bool);
    fn iter(&self) -> impl Iterator<Item = T>;
    fn iter_mut(&self) -> impl Iterator<Item = T>;
    fn drain(&self) -> impl Iterator<Item = T>;
    fn get(&self) -> Option<T>;
    fn take(&self) -> Option<T>;
}

pub struct BTreeSet<T> {}
impl<T> IntoIterator for BTreeSet<T> { type Item = T; }
impl<T> BTreeSet<T> {
    fn __filled__<U>(&self, item: U) -> BTreeSet<U>;
    fn new() -> BTreeSet<T>;
    fn with_capacity(count: usize) -> BTreeSet<T>;
    fn retain(&mut self, test: impl FnMut(T) -> bool);
    fn iter(&self) -> impl Iterator<Item = T>;
    fn iter_mut(&self) -> impl Iterator<Item = T>;
    fn drain(&self) -> impl Iterator<Item = T>;
    fn get(&self) -> Option<T>;
    fn take(&self) -> Option<T>;
    fn first(&self) -> Option<T>;
    fn last(&self) -> Option<T>;
    fn pop_first(&self) -> Option<T>;
    fn pop_last(&self) -> Option<T>;
}

pub struct VecDeque<T> {}
impl<T> IntoIterator for VecDeque<T> { type Item = T; }
impl<T> VecDeque<T> {
    fn __filled__<U>(&self, item: U) -> VecDeque<U>;
    fn new() -> VecDeque<T>;
    fn with_capacity(count: usize) -> VecDeque<T>;
    fn retain(&mut self, test: impl FnMut(T) -> bool);
    fn iter(&self) -> impl Iterator<Item = T>;
    fn iter_mut(&self) -> impl Iterator<Item = T>;
    fn drain(&self) -> impl Iterator<Item = T>;
    fn get(&self) -> Option<T>;
    fn get_mut(&self) -> Option<T>;
    fn remove(&self) -> Option<T>;
    fn front(&self) -> Option<T>;
    fn front_mut(&self) -> Option<T>;
    fn back(&self) -> Option<T>;
    fn back_mut(&self) -> Option<T>;
    fn pop_front(&self) -> Option<T>;
    fn pop_back(&self) -> Option<T>;
    fn index(&self, at: usize) -> &T;
}

pub struct BinaryHeap<T> {}
impl<T> IntoIterator for BinaryHeap<T> { type Item = T; }
impl<T> BinaryHeap<T> {
    fn __filled__<U>(&self, item: U) -> BinaryHeap<U>;
    fn new() -> BinaryHeap<T>;
    fn with_capacity(count: usize) -> BinaryHeap<T>;
    fn retain(&mut self, test: impl FnMut(T) -> bool);
    fn iter(&self) -> impl Iterator<Item = T>;
    fn iter_mut(&self) -> impl Iterator<Item = T>;
    fn drain(&self) -> impl Iterator<Item = T>;
    fn peek(&self) -> Option<T>;
    fn pop(&self) -> Option<T>;
}

pub use std::collections::hash_map as btree_map;
