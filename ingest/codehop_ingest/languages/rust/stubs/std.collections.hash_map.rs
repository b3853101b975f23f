pub use std::collections::{BTreeMap, HashMap};

pub enum Entry<K, V> { Occupied(OccupiedEntry<K, V>), Vacant(VacantEntry<K, V>) }
impl<K, V> Entry<K, V> {
    fn or_default(self) -> &mut V;
    fn or_insert(self, value: V) -> &mut V;
    fn or_insert_with(self, make: impl FnOnce() -> V) -> &mut V;
    fn and_modify(self, change: impl FnOnce(V)) -> Entry<K, V>;
}
pub struct OccupiedEntry<K, V> {}
impl<K, V> OccupiedEntry<K, V> {
    fn key(&self) -> &K;
    fn insert(&mut self, value: V) -> V;
    fn key_mut(&mut self) -> &mut K;
    fn shift_remove(self) -> V;
    fn swap_remove(self) -> V;
    fn get(&self) -> V;
    fn get_mut(&self) -> V;
    fn into_mut(&self) -> V;
    fn remove(&self) -> V;
}
pub struct VacantEntry<K, V> {}
impl<K, V> VacantEntry<K, V> {
    fn key(&self) -> &K;
    fn insert(self, value: V) -> &mut V;
}

pub type Iter<K, V> = dyn Iterator<Item = (K, V)>;
pub type IterMut<K, V> = dyn Iterator<Item = (K, V)>;
pub type IntoIter<K, V> = dyn Iterator<Item = (K, V)>;
pub type Keys<K, V> = dyn Iterator<Item = K>;
pub type Values<K, V> = dyn Iterator<Item = V>;
pub type ValuesMut<K, V> = dyn Iterator<Item = V>;
