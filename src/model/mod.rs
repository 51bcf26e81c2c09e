//! The vocabulary that every other module shares. It depends on none of them.

pub mod json;
pub mod quantity;
pub mod resource;
pub mod stream;
pub mod time;
pub mod value;

pub use json::Json;
pub use quantity::Quantity;
pub use resource::Resource;
pub use value::{Type, Value};
