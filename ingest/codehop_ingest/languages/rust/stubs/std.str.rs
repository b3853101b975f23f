pub trait FromStr { type Err; fn from_str(text: &str) -> Result<Self, Self::Err>; }

pub type Chars = dyn Iterator<Item = char>;

pub fn from_utf8(bytes: &[u8]) -> Result<&str, _>;
