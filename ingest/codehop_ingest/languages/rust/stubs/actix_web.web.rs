use std::ops::Deref;

pub struct Form<T>(T);
impl<T> Deref for Form<T> { type Target = T; }
impl<T> Form<T> { fn into_inner(self) -> T; }

pub struct Json<T>(T);
impl<T> Deref for Json<T> { type Target = T; }
impl<T> Json<T> { fn into_inner(self) -> T; }

pub struct Path<T>(T);
impl<T> Deref for Path<T> { type Target = T; }
impl<T> Path<T> { fn into_inner(self) -> T; }

pub struct Query<T>(T);
impl<T> Deref for Query<T> { type Target = T; }
impl<T> Query<T> { fn into_inner(self) -> T; }

pub struct Data<T> {}
impl<T> Deref for Data<T> { type Target = T; }
impl<T> Data<T> {
    fn new(value: T) -> Data<T>;
    fn get_ref(&self) -> &T;
    fn clone(&self) -> Data<T>;
}
