pub fn max<T>(a: T, b: T) -> T;
pub fn min<T>(a: T, b: T) -> T;

pub struct Reverse<T>(T);
