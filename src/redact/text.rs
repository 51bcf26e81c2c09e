//! Finds credentials in free text: configuration files, scripts, command lines and messages.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::names::Names;
use super::{MASK, pattern};

const BLANKS: [char; 2] = [' ', '\t'];
const QUOTES: [char; 2] = ['"', '\''];
const MAX_PASSES: usize = 8;
const DIGEST_BYTES: usize = "@sha256:".len() + 64;

static SECRET_KIND: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?-u:\b)(kind[\\"'\s]*[:=][\\"'\s]*([!&]\S+\s+)?Secret(List)?|stringData)(?-u:\b)"#));
static DATA_KEY: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?-u:\b)(data|stringData)[\\"'\s]*[:=]"#));
static PRIVATE_KEY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s)-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----.*?(-----END [A-Z0-9 ]*-----|\z)"));
/// A URL's password; a token in place of its user; the password in a Go MySQL address.
static USER_INFO: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?x)
        ://[^\s/:"']*: ( [^\s/"]+ | [0-9]*[^\s/"0-9@][^\s"@]* (?:@[^\s/"]*)? ) @(?<pinned>sha256:)?
        | :// ( [A-Za-z0-9_-]{20,} ) @
        | : ( [^\s:"]+ ) @(?:tcp|unix)\("#,
    )
});
/// An environment variable in YAML.
static VARIABLE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"name:[ \t]*["']?([A-Za-z0-9_.-]+)["']?,?\s+(value):"#));
static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"[A-Za-z0-9_.-]+"));

/// Whether text lacks the punctuation that every rule needs. Nearly all strings of an object do.
pub fn is_one_word(text: &str) -> bool {
    let is_mark = |byte: &u8| (*byte <= b'"') | (*byte == b'=') | (*byte == b'@');
    // Every running container reports an image digest, whose `@` means nothing here.
    let tail = text.as_bytes().last_chunk::<DIGEST_BYTES>();
    let in_digest = tail.is_some_and(|tail| tail.starts_with(b"@sha256:"));
    text.bytes().filter(is_mark).count() == usize::from(in_digest)
}

pub fn has_data_key(text: &str) -> bool {
    DATA_KEY.is_match(text)
}

/// The name of the flag, if the argument is a flag with no value attached.
pub fn flag_name(argument: &str) -> Option<&str> {
    let name = argument.strip_prefix('-')?.trim_start_matches('-');
    is_one_word(name).then_some(name)
}

/// The text with its credentials masked, if it has any.
pub fn scrub(text: &str, names: &Names) -> Option<String> {
    // A mask can change how the lines around it read, and a later purge must find nothing more.
    std::iter::successors(scrub_once(text, names), |masked| scrub_once(masked, names)).take(MAX_PASSES).last()
}

fn scrub_once(text: &str, names: &Names) -> Option<String> {
    // YAML, and templates of it, have too many ways to spell a value for any part of a manifest to be kept.
    if SECRET_KIND.is_match(text) && has_data_key(text) {
        return Some(MASK.into());
    }
    let mut spans: Vec<_> = PRIVATE_KEY.find_iter(text).map(|key| key.range()).collect();
    for found in USER_INFO.captures_iter(text).filter(|found| found.name("pinned").is_none()) {
        spans.extend(found.iter().flatten().nth(1).map(|password| password.range()));
    }
    let variables =
        VARIABLE.captures_iter(text).filter_map(|found| Some((found.get(1)?.as_str(), found.get(2)?.range())));
    spans.extend(assigned_secrets(text, variables, names));
    let words = WORD
        .find_iter(text)
        .filter(|word| word.as_str().starts_with("--") || precedes_separator(&text[word.end()..]))
        .map(|word| (word.as_str().trim_start_matches('-'), word.range()));
    spans.extend(assigned_secrets(text, words, names));
    if spans.is_empty() {
        return None;
    }
    Some(cover(text, spans)).filter(|masked| masked != text)
}

fn precedes_separator(rest: &str) -> bool {
    rest.trim_start_matches(['"', '\'', '\\', ' ', '\t']).starts_with(['=', ':'])
}

/// The values given to sensitive settings. Each candidate is a name, and the word that its value would follow.
fn assigned_secrets<'t>(
    text: &'t str,
    candidates: impl Iterator<Item = (&'t str, Range<usize>)>,
    names: &Names,
) -> Vec<Range<usize>> {
    let (mut spans, mut examined) = (Vec::new(), 0);
    for (name, word) in candidates {
        if word.start < examined || !names.is_sensitive(name) {
            continue;
        }
        let Some(value) = value_after(text, word) else { continue };
        examined = value.end;
        if !value.is_empty() && names.hides(name, &text[value.clone()]) {
            spans.push(value);
        }
    }
    spans
}

/// Where the value is in `word=value`, `--word value`, `"word": value` or a line `word: value`.
fn value_after(text: &str, word: Range<usize>) -> Option<Range<usize>> {
    let (before, after) = (&text[..word.start], &text[word.end..]);
    let unquoted = after.trim_start_matches(['"', '\'', '\\']);
    let next = unquoted.trim_start_matches(BLANKS);
    let margin = before.trim_end_matches([' ', '\t', '-', '"', '\'']);
    let starts_line = margin.is_empty() || margin.ends_with('\n');
    let is_quoted = unquoted.len() < after.len();
    // Elsewhere a colon is prose, as in "cannot fetch token: timed out".
    let is_key = starts_line || is_quoted || before.ends_with(QUOTES) || margin.ends_with(['{', ',']);
    let is_flag = text[word.clone()].starts_with("--") && after.starts_with(BLANKS);
    let value = match next.split_at_checked(1)? {
        ("=", value) => value,
        (":", value) if is_key && !value.starts_with("//") => value,
        (first, _) if is_flag && first != "-" => next,
        _ => return None,
    }
    .trim_start_matches(BLANKS);

    let indent = before.len() - margin.len();
    let value = scalar_below(value, indent).filter(|_| starts_line).unwrap_or(value);
    let start = text.len() - value.len();
    if let Some(quote) = value.chars().next().filter(|first| QUOTES.contains(first)) {
        return Some(start + 1..start + 1 + quoted_length(&value[1..], quote));
    }
    let enclosing = before.chars().next_back().filter(|last| QUOTES.contains(last) && !is_quoted);
    let length = if let Some(quote) = enclosing {
        quoted_length(value, quote)
    } else if starts_line {
        block_length(value, indent)
    } else {
        let in_query = before.ends_with(['?', '&']);
        let ends = |c: char| c.is_whitespace() || (in_query && matches!(c, '&' | '"'));
        value.find(ends).unwrap_or(value.len())
    };
    Some(start..start + length)
}

/// The text from a YAML value that stands on the line below its key, unless that line opens a map or a list.
fn scalar_below(text: &str, indent: usize) -> Option<&str> {
    let below = text.strip_prefix('\n').or(text.strip_prefix("\r\n"))?;
    let (line, value) = (below.lines().next()?, below.trim_start_matches(BLANKS));
    let is_nested = line.contains(": ") || line.ends_with(':') || value.starts_with(['-', '#']);
    (indentation(line) > indent && !is_nested).then_some(value)
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(BLANKS).len()
}

/// The length up to the closing quote, passing over escaped and doubled ones.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut characters = text.char_indices().peekable();
    while let Some((position, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if character == quote && characters.next_if(|(_, next)| *next == quote).is_none() {
            return position;
        }
    }
    text.len()
}

/// The length of the rest of the line and, if that opens a YAML block, of the lines indented past `indent`.
fn block_length(text: &str, indent: usize) -> usize {
    let mut lines = text.split_inclusive('\n');
    let mut length = lines.next().map_or(0, str::len);
    if text.starts_with(['|', '>']) {
        let is_inside = |line: &&str| line.trim().is_empty() || indentation(line) > indent;
        length += lines.take_while(is_inside).map(str::len).sum::<usize>();
    }
    text[..length].trim_end().len()
}

/// Replaces the spans, which may overlap, with the mask.
fn cover(text: &str, mut spans: Vec<Range<usize>>) -> String {
    spans.sort_by_key(|span| span.start);
    let (mut masked, mut done) = (String::new(), 0);
    for span in spans {
        if span.start >= done {
            masked.push_str(&text[done..span.start]);
            masked.push_str(MASK);
        }
        done = done.max(span.end);
    }
    masked + &text[done..]
}
