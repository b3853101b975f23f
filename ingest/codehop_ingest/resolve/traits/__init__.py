"""Member lookup and calls where `impl` blocks add methods and interfaces to types, as in Rust."""
