//! Reads JSON values that follow one another. A long list is read item by item.

use std::io;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::documents::Documents;
use super::input::{Input, check_size};
use crate::model::Json;

/// A document of up to this size is parsed in one piece.
const SHORT_BYTES: usize = 256 << 10;

enum Error {
    Read(io::Error),
    /// A line, and what is wrong there.
    Syntax(usize, String),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error::Read(error)
    }
}

pub fn read(input: &mut Input, documents: &mut Documents) -> io::Result<()> {
    while input.peek()?.is_some() {
        if input.skip_log()? {
            continue;
        }
        let line = input.line;
        documents.begin(line);
        match document(input, documents) {
            Ok(()) => {}
            Err(Error::Read(error)) => return Err(error),
            Err(Error::Syntax(at, cause)) => {
                documents.break_off(&format!("not valid JSON at line {at}: {cause}"));
                input.skip_to(b"\n{")?;
            }
        }
    }
    Ok(())
}

fn document(input: &mut Input, documents: &mut Documents) -> Result<(), Error> {
    input.fill(SHORT_BYTES)?;
    let Some((whole, length)) = leading::<Json>(input)? else { return long_document(input, documents) };
    documents.finish(whole);
    input.consume(length);
    Ok(())
}

fn long_document(input: &mut Input, documents: &mut Documents) -> Result<(), Error> {
    if input.peek()? == Some(b'[') {
        items(input, &Json::Null, documents)?;
        documents.finish(Json::List(Vec::new()));
        return Ok(());
    }
    // The text of the fields so far, with an empty list in place of the items.
    let (mut fields, mut has_items) = (String::new(), false);
    let mut mark = expect(input, "{")?;
    while mark != b'}' {
        let key = raw_value(input)?;
        expect(input, ":")?;
        let value = if key == r#""items""# && !has_items && input.peek()? == Some(b'[') {
            has_items = true;
            items(input, &Json::parse(&format!("{{{fields}}}")).unwrap_or_default(), documents)?;
            "[]".into()
        } else {
            raw_value(input)?
        };
        fields += &format!("{}{key}:{value}", if fields.is_empty() { "" } else { "," });
        check_size(fields.len())?;
        mark = expect(input, ",}")?;
    }
    documents.finish(Json::parse(&format!("{{{fields}}}")).map_err(|error| syntax(input.line, &error))?);
    Ok(())
}

fn items(input: &mut Input, list: &Json, documents: &mut Documents) -> Result<(), Error> {
    expect(input, "[")?;
    let mut mark = if input.peek()? == Some(b']') { expect(input, "]")? } else { b',' };
    while mark == b',' {
        let Some((item, length)) = leading::<Json>(input)? else {
            input.grow()?;
            continue;
        };
        documents.item(list, item);
        input.consume(length);
        mark = expect(input, ",]")?;
    }
    Ok(())
}

fn raw_value(input: &mut Input) -> Result<String, Error> {
    loop {
        if let Some((value, length)) = leading::<Box<RawValue>>(input)? {
            input.consume(length);
            return Ok(value.get().into());
        }
        input.grow()?;
    }
}

/// The value that the window starts with, and its length. None if it may go on past the window.
fn leading<'a, T: Deserialize<'a>>(input: &'a Input) -> Result<Option<(T, usize)>, Error> {
    let mut values = serde_json::Deserializer::from_slice(input.rest()).into_iter();
    match values.next() {
        Some(Ok(value)) if input.has_ended || values.byte_offset() < input.rest().len() => {
            Ok(Some((value, values.byte_offset())))
        }
        Some(Err(error)) if input.has_ended || !error.is_eof() => Err(syntax(input.line, &error)),
        None if input.has_ended => Err(Error::Syntax(input.line, "the file is cut short".into())),
        _ => Ok(None),
    }
}

/// Consumes the next byte, which must be among `marks`.
fn expect(input: &mut Input, marks: &str) -> Result<u8, Error> {
    let mark = input.peek()?.ok_or_else(|| Error::Syntax(input.line, "the file is cut short".into()))?;
    if !marks.as_bytes().contains(&mark) {
        return Err(Error::Syntax(input.line, format!("expected one of `{marks}`")));
    }
    input.consume(1);
    Ok(mark)
}

/// The parser's messages about syntax quote nothing.
fn syntax(first_line: usize, error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let cause =
        if error.is_eof() { "the file is cut short" } else { message.split(" at line ").next().unwrap_or_default() };
    Error::Syntax(first_line + error.line().saturating_sub(1), cause.into())
}
