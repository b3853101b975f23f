"""The ecosystem of Rust."""
