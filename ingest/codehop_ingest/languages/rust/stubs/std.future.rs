pub trait Future {
    type Output;
    const __output__: Self::Output;
}
