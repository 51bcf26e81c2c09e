//! Telling that a user's text is one query, before a database sees it.
//!
//! A read-only SQLite connection still attaches files, copies itself and obeys pragmas, some of them as soon as they
//! are parsed. None of that can be part of a query.

use super::{Dialect, Error};

const QUERY_WORDS: [&str; 4] = ["SELECT", "WITH", "VALUES", "TABLE"];
const QUOTES: [(&str, &str); 6] = [("--", "\n"), ("/*", "*/"), ("'", "'"), ("\"", "\""), ("`", "`"), ("[", "]")];

pub fn check(sql: &str, dialect: Dialect) -> Result<(), Error> {
    let refuse = |reason: &str| Err(Error::Statement(reason.into()));
    let code = without_quotes(sql);
    let code = code.trim_start_matches(|each: char| each.is_ascii_whitespace() || each == '(');
    let word = code.split(|each: char| !each.is_ascii_alphabetic()).next().unwrap_or_default();
    if sql.contains('\0') || !QUERY_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word)) {
        return refuse("SQL here is read-only: write one query that begins with SELECT or WITH");
    }
    // Postgres quotes in other ways, and refuses these itself.
    if dialect == Dialect::Sqlite {
        if code.trim_end_matches(|each: char| each.is_ascii_whitespace() || each == ';').contains(';') {
            return refuse("write one statement at a time");
        }
        // The name of a parameter may hold a quote that opens nothing.
        if code.contains(['$', '@', ':', '#']) {
            return refuse("parameters and `::` are not for SQLite queries here; write the value, or CAST(x AS type)");
        }
    }
    Ok(())
}

/// The query less a closing semicolon and whatever follows that, so that it can stand inside another.
pub fn without_terminator(sql: &str) -> &str {
    let is_idle = |code: &char| code.is_ascii_whitespace() || *code == ';';
    let end = tokens(sql).fold(None, |end, (at, code)| end.or((code == ';').then_some(at)).filter(|_| is_idle(&code)));
    end.and_then(|end| sql.get(..end)).unwrap_or(sql)
}

fn without_quotes(sql: &str) -> String {
    tokens(sql).map(|(_, code)| code).collect()
}

/// Each character and its place, with a space for each comment and a `?` for all that is quoted, as SQLite reads those.
fn tokens(sql: &str) -> impl Iterator<Item = (usize, char)> {
    let mut rest = sql;
    std::iter::from_fn(move || {
        let (at, next) = (sql.len() - rest.len(), rest.chars().next()?);
        let quote = QUOTES.iter().find_map(|(open, close)| Some((rest.strip_prefix(open)?, close)));
        rest = match quote {
            Some((inside, close)) => inside.split_once(close).map_or("", |(_, after)| after),
            None => &rest[next.len_utf8()..],
        };
        Some((at, quote.map_or(next, |_| if matches!(next, '-' | '/') { ' ' } else { '?' })))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passes_one_query_and_nothing_else() {
        for sql in
            ["select 1;", "-- a; b\n/* ; */ SELECT 'it''s; $', \"a;\", [b;] ; -- end", "WITH a AS (SELECT 1) SELECT 2"]
        {
            assert!(check(sql, Dialect::Sqlite).is_ok(), "{sql}");
        }
        for sql in
            ["", "/* SELECT */ PRAGMA a", "SELECT 1; SELECT 2", "SELECT '--'; VACUUM", "SELECT $a('); VACUUM --')"]
        {
            assert!(check(sql, Dialect::Sqlite).is_err(), "{sql}");
        }
    }
}
