use std::collections::hash_map::Entry;

pub struct IndexMap<K, V> {}
impl<K, V> IntoIterator for IndexMap<K, V> { type Item = (K, V); }
impl<K, V> IndexMap<K, V> {
    fn __filled__<A, B>(&self, key: A, value: B) -> IndexMap<A, B>;
    fn new() -> IndexMap<K, V>;
    fn with_capacity(count: usize) -> IndexMap<K, V>;
    // include: shared/map.rs
    fn shift_remove<Q>(&self, key: Q) -> Option<V>;
    fn swap_remove<Q>(&self, key: Q) -> Option<V>;
    fn shift_remove_entry<Q>(&self, key: Q) -> Option<(K, V)>;
    fn swap_remove_entry<Q>(&self, key: Q) -> Option<(K, V)>;
    fn get_index<Q>(&self, key: Q) -> Option<(K, V)>;
    fn get_index_mut<Q>(&self, key: Q) -> Option<(K, V)>;
    fn iter_mut2(&mut self) -> impl Iterator<Item = (K, V)>;
    fn get_full_mut2<Q>(&mut self, key: Q) -> Option<(usize, K, V)>;
    fn get_full<Q>(&self, key: Q) -> Option<(usize, K, V)>;
    fn get_full_mut<Q>(&self, key: Q) -> Option<(usize, K, V)>;
    fn first(&self) -> Option<(K, V)>;
    fn last(&self) -> Option<(K, V)>;
    fn pop(&self) -> Option<(K, V)>;
}

pub struct IndexSet<T> {}
impl<T> IntoIterator for IndexSet<T> { type Item = T; }
impl<T> IndexSet<T> {
    fn __filled__<U>(&self, item: U) -> IndexSet<U>;
    fn new() -> IndexSet<T>;
    fn with_capacity(count: usize) -> IndexSet<T>;
    fn retain(&mut self, test: impl FnMut(T) -> bool);
    fn iter(&self) -> impl Iterator<Item = T>;
    fn iter_mut(&self) -> impl Iterator<Item = T>;
    fn drain(&self) -> impl Iterator<Item = T>;
    fn get(&self) -> Option<T>;
    fn get_index(&self) -> Option<T>;
    fn first(&self) -> Option<T>;
    fn last(&self) -> Option<T>;
    fn pop(&self) -> Option<T>;
}
