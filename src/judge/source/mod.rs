//! A learner's text, its language, and its syntax tree. Nothing here touches a file or a process.

pub mod code;
mod compile_error;
mod file;
pub mod language;
pub mod libraries;
pub mod method;
pub mod outline;
pub mod shared_rows;
pub mod syntax;

pub use self::compile_error::{CompileError, lines_named};
pub use self::file::{COPY_STEM, SourceFile};
pub use self::language::Language;
