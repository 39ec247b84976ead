//! Finds the fenced samples of the manual.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

/// One fenced block.
pub struct Sample {
    /// The page's name, without its extension.
    pub page: String,
    /// The line of the opening fence.
    pub line: usize,
    /// What is between the fences.
    pub code: String,
}

/// The top of the repository.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The README and every page under `docs/`.
pub fn pages() -> Vec<PathBuf> {
    let docs = root().join("docs").read_dir().expect("docs/ exists");
    let paths = docs.map(|entry| entry.expect("docs/ is readable").path());
    let mut pages: Vec<_> = paths.filter(|path| path.extension() == Some("md".as_ref())).collect();
    pages.sort();
    pages.push(root().join("README.md"));
    pages
}

/// Every sample in this language, page by page.
pub fn samples(language: &str) -> Vec<Sample> {
    let mut samples = Vec::new();
    for path in pages() {
        let text = fs::read_to_string(&path).expect("the page is text");
        let page = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut open = None;
        for (event, span) in Parser::new(&text).into_offset_iter() {
            match (event, &mut open) {
                (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(tag))), _)
                    if tag.split(',').next() == Some(language) =>
                {
                    let line = 1 + text[..span.start].matches('\n').count();
                    open = Some(Sample { page: page.to_string(), line, code: String::new() });
                }
                (Event::Text(code), Some(sample)) => sample.code += &code,
                (Event::End(TagEnd::CodeBlock), _) => samples.extend(open.take()),
                _ => {}
            }
        }
    }
    samples
}
