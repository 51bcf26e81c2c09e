//! The files that an import reads.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// What is read of a folder. It passes over the logs of a cluster dump.
const EXTENSIONS: [&str; 5] = ["json", "jsonl", "ndjson", "yaml", "yml"];

#[derive(Debug, thiserror::Error)]
#[error("cannot read {}: {cause}", path.display())]
pub struct Unreadable {
    path: PathBuf,
    cause: io::Error,
}

#[derive(Default)]
pub struct Sources {
    pub(super) files: Vec<PathBuf>,
    /// Their sizes together, as far as those are known.
    pub bytes: u64,
}

impl Sources {
    /// Each path is a file, a folder, or `-` for standard input.
    pub fn find(paths: &[PathBuf]) -> Result<Sources, Unreadable> {
        let mut sources = Sources::default();
        for path in paths {
            let before = sources.files.len();
            sources.add(path)?;
            if sources.files.len() == before {
                let cause = io::Error::other(format!("no file in it ends in .{}", EXTENSIONS.join(", .")));
                return Err(Unreadable { path: path.clone(), cause });
            }
        }
        Ok(sources)
    }

    fn add(&mut self, path: &Path) -> Result<(), Unreadable> {
        let unreadable = |cause| Unreadable { path: path.into(), cause };
        if is_standard_input(path) || !path.is_dir() {
            self.bytes += if is_standard_input(path) { 0 } else { path.metadata().map_err(unreadable)?.len() };
            self.files.push(path.into());
            return Ok(());
        }
        let mut entries = path.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>).map_err(unreadable)?;
        entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        entries.sort_by_key(|entry| entry.file_name());
        for entry in entries {
            let path = entry.path();
            let is_data =
                path.extension().is_some_and(|own| EXTENSIONS.iter().any(|any| own.eq_ignore_ascii_case(any)));
            // Links to folders are not followed, since they can form a loop.
            if entry.file_type().map_err(unreadable)?.is_dir() || (is_data && !path.is_dir()) {
                self.add(&path)?;
            }
        }
        Ok(())
    }
}

fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name(path: &Path) -> String {
    if is_standard_input(path) { "standard input".into() } else { path.display().to_string() }
}

/// The file as UTF-8, whatever its byte order mark says it is.
pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    let file: Box<dyn Read> = if is_standard_input(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Ok(encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file))
}
