//! A learner's text, its language, and its syntax tree.

pub mod code;
mod compile_error;
mod file;
pub mod method;
pub mod shared_rows;
pub mod syntax;

pub use self::compile_error::{CompileError, lines_named};
pub use self::file::{COPY_STEM, SourceFile};
pub use crate::judge::host::build::languages::Language;
