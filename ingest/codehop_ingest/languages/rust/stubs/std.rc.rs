use std::ops::Deref;

pub struct Rc<T> {}
impl<T> Rc<T> {
    fn new(value: T) -> Rc<T>;
    fn clone(&self) -> Rc<T>;
    fn as_ref(&self) -> &T;
    fn downgrade(this: &Rc<T>) -> Weak<T>;
    fn make_mut(this: &mut Rc<T>) -> &mut T;
    fn get_mut(this: &mut Rc<T>) -> Option<T>;
    fn into_inner(this: Rc<T>) -> Option<T>;
    fn try_unwrap(this: Rc<T>) -> Result<T, Rc<T>>;
}
impl<T> Deref for Rc<T> { type Target = T; }

pub struct Weak<T> {}
impl<T> Weak<T> { fn upgrade(&self) -> Option<Rc<T>>; }
