// The argument is an array, which has most of what the vector has.
pub type SmallVec<A> = A;
