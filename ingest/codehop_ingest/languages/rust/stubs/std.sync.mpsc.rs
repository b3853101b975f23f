pub fn channel<T>() -> (Sender<T>, Receiver<T>);

pub struct Sender<T> {}
pub struct Receiver<T> {}
impl<T> IntoIterator for Receiver<T> { type Item = T; }
impl<T> Receiver<T> {
    fn recv(&self) -> Result<T, _>;
    fn try_recv(&self) -> Result<T, _>;
    fn iter(&self) -> impl Iterator<Item = T>;
    fn try_iter(&self) -> impl Iterator<Item = T>;
}
