use std::borrow::Cow;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

/// Why a file could not be read: which file, where in it, and the cause.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", printable(&format!("{}{place}: {cause}", file.display())))]
pub struct FileError {
    /// The file at fault.
    pub file: PathBuf,
    /// Where in it.
    pub place: Place,
    /// What is wrong and, where it is not plain, how to mend it.
    pub cause: String,
}

/// A place in a file. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Place {
    /// The file as a whole.
    File,
    /// A line.
    Line(usize),
    /// A line and a column.
    Column(usize, usize),
    /// A named item, such as `walls[3]`.
    Item(String),
}

impl Place {
    /// The line and column of a byte offset.
    pub(crate) fn in_text(text: &str, offset: usize) -> Self {
        let before = &text[..offset];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        Self::Column(before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
    }

    pub(crate) fn fault(self, cause: impl Display) -> Fault {
        Fault { file: None, place: self, cause: cause.to_string() }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File => Ok(()),
            Self::Line(line) => write!(f, ":{line}"),
            Self::Column(line, column) => write!(f, ":{line}:{column}"),
            Self::Item(name) => write!(f, ": {name}"),
        }
    }
}

/// An error that does not know its file yet.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    /// Set where it lies in a file that the level names.
    file: Option<PathBuf>,
    place: Place,
    cause: String,
}

impl Fault {
    /// A fault in a named item.
    pub fn at(item: impl Display, cause: impl Display) -> Self {
        Place::Item(item.to_string()).fault(cause)
    }

    /// The same cause, in a named item.
    pub fn for_item(self, item: impl Display) -> Self {
        Self { place: Place::Item(item.to_string()), ..self }
    }

    pub fn within(self, file: &Path) -> Self {
        Self { file: self.file.or_else(|| Some(file.into())), ..self }
    }

    pub fn in_file(self, file: &Path) -> FileError {
        let Self { file: inner, place, cause } = self;
        FileError { file: inner.unwrap_or_else(|| file.into()), place, cause }
    }
}

/// The text with its control characters spelt out, so that it cannot drive a terminal. Tabs and
/// the ends of lines stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_code = |c: char| c.is_control() && c != '\n' && c != '\t';
    if !text.contains(is_code) {
        return text.into();
    }
    let spell = |c: char| if is_code(c) { c.escape_debug().to_string() } else { c.into() };
    text.replace("\r\n", "\n").chars().map(spell).collect::<String>().into()
}

/// The start of a user's text, quoted and escaped for a message.
pub(crate) fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    format!("{start:?}{}", if start.len() < text.len() { "…" } else { "" })
}

/// Names for a message: quoted, each once, and no more than can be read.
pub(crate) fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MOST: usize = 30;
    let mut seen = std::collections::HashSet::new();
    let names = names.into_iter().map(|name| excerpt(name.as_ref()));
    let mut shown: Vec<_> = names.filter(|name| seen.insert(name.clone())).take(MOST + 1).collect();
    if let Some(last) = shown.get_mut(MOST) {
        *last = "and more".into();
    }
    if shown.is_empty() { "none".into() } else { shown.join(", ") }
}
