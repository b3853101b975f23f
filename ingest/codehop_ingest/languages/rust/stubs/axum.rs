pub use axum::extract::{Extension, Form, Json};
