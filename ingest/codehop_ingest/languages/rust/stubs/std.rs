// The modules whose types the prelude declares.
pub use std::prelude as boxed;
pub use std::prelude as clone;
pub use std::prelude as convert;
pub use std::prelude as default;
pub use std::prelude as option;
pub use std::prelude as result;
pub use std::prelude as string;
