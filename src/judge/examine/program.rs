//! Programs.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// As a judge builds it.
    Judging,
    /// With checks that stop at a bad index. Only C and C++ have such a build.
    Checking(Filling),
    /// Quickly, and with the driver that tries many edits.
    Screening,
}

/// What a checked build puts in variables that the program does not set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filling {
    Junk,
    Zeros,
}
