//! The one error type: a cause, and the place where it arose.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::grid::Pos;

/// Something that could not be read, made or written.
///
/// It displays as `file:line:column: cause`, leaving out the parts that do not apply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Parts>);

/// Boxed, so that passing on a result costs little code.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    file: Option<PathBuf>,
    position: Option<TextPosition>,
    cause: String,
    kind: ErrorKind,
}

/// What code may tell errors apart by. Their wording is for people alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    /// Whoever asked for the work no longer wants it.
    Cancelled,
    /// This name was looked up, and means nothing.
    UnknownName(Box<str>),
    /// An import has symbols that nothing maps.
    #[cfg_attr(not(feature = "authoring"), expect(dead_code))]
    UnmappedSymbols,
    /// The fault lies at these parts of a graph.
    InGraph(Box<GraphParts>),
    /// These kept cells lie outside the map, or would open its border.
    KeptMisfit(Box<[Pos]>),
    /// No way leads to these kept cells.
    KeptCutOff(Box<[Pos]>),
    /// Every try at a region missed a constraint.
    MissedConstraint,
    Other,
}

/// Some nodes of a graph, and some edges by the nodes that they lead from and to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct GraphParts {
    pub nodes: Vec<String>,
    pub edges: Vec<(String, String)>,
}

/// A place in a text file, counted from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TextPosition {
    pub line: usize,
    pub column: usize,
}

impl TextPosition {
    /// The position of whatever follows the start of a text.
    pub fn after(start: &str) -> Self {
        let last_line = start.rsplit('\n').next().unwrap_or_default();
        Self {
            line: start.split('\n').count(),
            column: last_line.chars().count() + 1,
        }
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::Other, cause)
    }

    pub(crate) fn of_kind(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self(Box::new(Parts {
            file: None,
            position: None,
            cause: cause.into(),
            kind,
        }))
    }

    /// A failed file operation, such as `Error::io("read", path, &error)`.
    pub(crate) fn io(verb: &str, path: &Path, error: &std::io::Error) -> Self {
        let reason = error.to_string();
        let reason = reason.split(" (os error").next().unwrap_or_default();
        Self::new(format!("cannot {verb} it: {reason}")).in_file(path)
    }

    /// Names the file, unless an inner step has already named a more exact one.
    pub(crate) fn in_file(mut self, file: impl Into<PathBuf>) -> Self {
        self.0.file.get_or_insert_with(|| file.into());
        self
    }

    pub(crate) fn at(mut self, position: TextPosition) -> Self {
        self.0.position = Some(position);
        self
    }

    /// Says which part of a file the cause concerns.
    pub(crate) fn within(mut self, part: impl fmt::Display) -> Self {
        self.0.cause = format!("{part}: {}", self.0.cause);
        self
    }

    /// The file at fault, if there is one.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    #[cfg(feature = "authoring")]
    pub(crate) fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// The name that was not found, if that is the cause and its position is not yet known.
    #[cfg(feature = "authoring")]
    pub(crate) fn wrong_name(&self) -> Option<&str> {
        match (&self.0.kind, self.0.position) {
            (ErrorKind::UnknownName(name), None) => Some(name),
            _ => None,
        }
    }

    /// The message without any place.
    #[cfg(feature = "authoring")]
    pub(crate) fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The message without the file's name.
    pub(crate) fn detail(&self) -> String {
        match self.0.position {
            Some(TextPosition { line, column }) => {
                format!("line {line}, column {column}: {}", self.0.cause)
            }
            None => self.0.cause.clone(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.0.file, self.0.position) {
            (Some(file), Some(TextPosition { line, column })) => {
                write!(f, "{}:{line}:{column}: {}", file.display(), self.0.cause)
            }
            (Some(file), None) => write!(f, "{}: {}", file.display(), self.0.cause),
            (None, _) => f.write_str(&self.detail()),
        }
    }
}

impl std::error::Error for Error {}

/// Returns early with an [`Error`] made from a format string.
macro_rules! fail {
    ($($message:tt)*) => { return Err($crate::error::Error::new(format!($($message)*))) };
}
pub(crate) use fail;

/// Says that `wrong` is no known `what`, and names the nearest of the `valid` ones.
pub(crate) fn unknown<S: AsRef<str>>(
    what: &str,
    wrong: &str,
    valid: impl IntoIterator<Item = S>,
) -> Error {
    let typed: String = wrong.to_lowercase().chars().take(64).collect();
    let likeness = |name: &S| {
        let name = name.as_ref().to_lowercase();
        let bonus = if typed.len() > 2 && name.contains(&typed) {
            0.5
        } else {
            0.0
        };
        strsim::normalized_damerau_levenshtein(&typed, &name) + bonus
    };
    let cause = match valid
        .into_iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    {
        Some(nearest) => format!(
            "no {what} named \"{wrong}\"; the nearest is \"{}\"",
            nearest.as_ref()
        ),
        None => format!("no {what} named \"{wrong}\""),
    };
    Error::of_kind(ErrorKind::UnknownName(wrong.into()), cause)
}
