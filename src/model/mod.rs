//! The vocabulary that every other module shares. It depends on none of them.

pub mod diff;
pub mod json;
pub mod lenient;
pub mod quantity;
pub mod resource;
pub mod stream;
pub mod time;
pub mod value;
pub mod yaml;

pub use json::Json;
pub use quantity::Quantity;
pub use resource::Resource;
pub use value::{Type, Value};

/// 64 bits of SHA-256: a key for content that a cluster's users choose, and must not be able to make collide.
pub fn digest64(bytes: &[u8]) -> i64 {
    use sha2::Digest;
    sha2::Sha256::digest(bytes).iter().take(8).fold(0, |digest, byte| digest << 8 | i64::from(*byte))
}
