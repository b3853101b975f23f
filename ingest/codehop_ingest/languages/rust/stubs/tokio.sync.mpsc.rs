pub struct Receiver<T> {}
impl<T> Receiver<T> {
    fn recv(&mut self) -> Option<T>;
    fn try_recv(&mut self) -> Result<T, _>;
}
pub type UnboundedReceiver<T> = Receiver<T>;
