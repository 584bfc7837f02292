//! Why some work stopped: the cause, the place, and what to try. A front draws it.

use std::fmt::Display;

use crate::words::{grouped, takes_up_to};
use crate::{Error, Game};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug, Default)]
pub struct Failure {
    pub cause: String,
    pub place: Option<Box<Place>>,
    pub help: Option<String>,
    /// Whoever read our output has gone, which needs no remark.
    #[cfg(feature = "cli")]
    pub closed_pipe: bool,
    /// The time that was set aside for the work has run out. Whoever set it deals with that.
    pub out_of_time: bool,
}

/// A spot in some text, with a little of its line on each side.
#[derive(Debug, Default, serde::Serialize)]
pub struct Place {
    /// The name of the text, such as its file. The reader leaves it empty.
    pub source: String,
    /// The line and the column both count from 1.
    pub line: usize,
    pub column: usize,
    pub before: String,
    pub spot: String,
    pub after: String,
    pub label: &'static str,
}

impl Failure {
    pub fn new(cause: impl Display) -> Self {
        Self { cause: cause.to_string(), ..Self::default() }
    }

    pub fn help(self, help: impl Display) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }
}

#[cfg(feature = "cli")]
mod of_files {
    use std::io;
    use std::path::Path;

    use super::Failure;

    impl Failure {
        /// For `map_err`: says what could not be done to which file.
        pub fn cannot(verb: &str, path: &Path) -> impl Fn(io::Error) -> Self {
            move |error| Self {
                closed_pipe: error.kind() == io::ErrorKind::BrokenPipe,
                ..Self::new(format!("cannot {verb} {}: {error}", path.display()))
            }
        }

        /// Puts words before the cause, to say which file or turn it is about.
        pub fn about(self, subject: impl std::fmt::Display) -> Self {
            Self { cause: format!("{subject} {}", self.cause), ..self }
        }

        /// Names the text that the place is in.
        pub fn within(mut self, source: &str) -> Self {
            self.place.iter_mut().for_each(|place| source.clone_into(&mut place.source));
            self
        }

        pub fn one_line(&self) -> String {
            match &self.help {
                Some(help) => format!("{}; {help}", self.cause),
                None => self.cause.clone(),
            }
        }
    }

    /// Errors of reading name their file, so a bare one comes from writing the result.
    impl From<io::Error> for Failure {
        fn from(error: io::Error) -> Self {
            Self::cannot("write", Path::new("the output"))(error)
        }
    }
}

/// Adds help to the library's own wording.
impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let failure = Self::new(&error);
        match error {
            Error::TooManyCoins { .. } => too_many_coins(),
            Error::MemoryLimit { max_coins, .. } => {
                Self::new("this needs more memory than may be used")
                    .help(format!("at most {} coins would fit", grouped(max_coins)))
            }
            Error::Overflow => failure
                .help("without their signs they must add up to less than 2^63; scale them down"),
            Error::IllegalTake { left: 0, .. } => failure.help("the game is over"),
            Error::IllegalTake { limit, left, .. } => {
                failure.help(format!("take {}", takes_up_to(limit.min(left))))
            }
            _ => failure,
        }
    }
}

/// For a stack that is refused before its coins have all been counted.
pub fn too_many_coins() -> Failure {
    Failure::new(format!("the stack is over the limit of {} coins", grouped(Game::MAX_COINS)))
        .help("use a smaller stack")
}
