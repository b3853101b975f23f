use std::ops::Deref;

pub struct Extension<T>(T);
impl<T> Deref for Extension<T> { type Target = T; }

pub struct Form<T>(T);
impl<T> Deref for Form<T> { type Target = T; }

pub struct Json<T>(T);
impl<T> Deref for Json<T> { type Target = T; }

pub struct Path<T>(T);
impl<T> Deref for Path<T> { type Target = T; }

pub struct Query<T>(T);
impl<T> Deref for Query<T> { type Target = T; }

pub struct State<T>(T);
impl<T> Deref for State<T> { type Target = T; }
