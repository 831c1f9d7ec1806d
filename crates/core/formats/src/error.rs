use std::borrow::Cow;

/// Why some bytes are not what they claim to be, and where.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{problem} at offset {offset}")]
pub struct DecodeError {
    pub offset: usize,
    pub problem: Cow<'static, str>,
}

impl DecodeError {
    pub(crate) fn new(offset: usize, problem: impl Into<Cow<'static, str>>) -> Self {
        Self { offset, problem: problem.into() }
    }
}
