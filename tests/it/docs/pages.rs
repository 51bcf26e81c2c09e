//! The project's Markdown files.

use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, TextMergeStream};

/// The path and the content of each page at the top and in `docs`.
pub fn pages() -> Vec<(PathBuf, Vec<Event<'static>>)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let entries = root.read_dir().unwrap().chain(root.join("docs").read_dir().unwrap());
    let paths =
        entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "md"));
    let read = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let events = TextMergeStream::new(Parser::new_ext(&text, Options::ENABLE_TABLES));
        (path, events.map(Event::into_static).collect())
    };
    paths.map(read).collect()
}
