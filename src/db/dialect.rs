//! Every piece of SQL that SQLite and Postgres write differently. Each pair gives the same answers.

use super::{Args, Storage};
use crate::model::{Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Sqlite,
    Postgres,
}

use Dialect::{Postgres, Sqlite};

impl Dialect {
    pub fn name(self) -> &'static str {
        self.pick("sqlite", "postgres")
    }

    fn pick<T>(self, sqlite: T, postgres: T) -> T {
        if self == Sqlite { sqlite } else { postgres }
    }

    pub fn column_type(self, storage: Storage) -> &'static str {
        match storage {
            Storage::Int | Storage::Count => self.pick("INTEGER", "BIGINT"),
            Storage::Sum => self.pick("INTEGER", "NUMERIC"),
            Storage::Real => self.pick("REAL", "DOUBLE PRECISION"),
            Storage::Text => self.pick("TEXT", r#"TEXT COLLATE "C""#),
            Storage::Document => self.pick("TEXT", r#"TEXT COMPRESSION lz4 COLLATE "C""#),
            Storage::Blob => self.pick("BLOB", "BYTEA"),
        }
    }

    /// What a new store would lie among. On Postgres an extension's tables do not count.
    pub(super) fn table_names(self) -> &'static str {
        self.pick(
            "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')",
            "SELECT CAST(relname AS TEXT) FROM pg_class c WHERE oid = to_regclass('kt_migrations') \
             OR to_regclass('kt_migrations') IS NULL AND relkind IN ('r', 'p') \
             AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema()) AND NOT EXISTS \
             (SELECT FROM pg_depend d WHERE d.classid = c.tableoid AND d.objid = c.oid AND d.deptype = 'e')",
        )
    }

    /// A stored value as SQL users see it: with real times, booleans and JSON where the database has them.
    pub fn for_users(self, stored: &str, ty: Type) -> String {
        match (self, ty) {
            (Sqlite, Type::Time) => format!("strftime('%Y-%m-%dT%H:%M:%SZ', {stored} / 1000, 'unixepoch')"),
            (Sqlite, Type::Instant) => format!("strftime('%Y-%m-%dT%H:%M:%fZ', {stored} / 1000.0, 'unixepoch')"),
            (Postgres, Type::Time | Type::Instant) => format!("to_timestamp({stored} / 1000.0::float8)"),
            (Postgres, Type::Bool) => format!("{stored} <> 0"),
            (Postgres, Type::List | Type::Json) => format!("CAST({stored} AS jsonb)"),
            _ => stored.to_owned(),
        }
    }

    /// JSON text that may hold an escaped NUL, which Postgres cannot parse, with U+FFFD in its place there.
    pub fn without_nul(self, json: &str) -> String {
        let replaced = format!(r"replace(replace({json}, E'\\\\', E'\\u005c'), E'\\u0000', E'\\ufffd')");
        self.pick(json.to_owned(), replaced)
    }

    /// The database's clock as the statement began, in milliseconds since 1970. Citus writes no value that is volatile.
    pub fn now(self) -> &'static str {
        self.pick(
            "CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)",
            "CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT)",
        )
    }

    /// An expression as a stored value of this type, whatever type the database would give it.
    pub fn cast(self, expression: &str, ty: Type) -> String {
        match (self, Storage::from(ty)) {
            (Sqlite, _) => expression.to_owned(),
            (Postgres, Storage::Text) => format!(r#"CAST({expression} AS TEXT) COLLATE "C""#),
            (Postgres, storage) => format!("CAST({expression} AS {})", self.column_type(storage)),
        }
    }

    /// Makes a reading transaction fit for statements that join whole tables. Postgres cannot estimate the rows of a
    /// grouped subquery, nor of a table that has just grown, and a hash join is never far from the best plan.
    pub fn plan_for_reports(self) -> Option<&'static str> {
        self.pick(
            None,
            Some("SET LOCAL enable_sort = on; SET LOCAL enable_nestloop = off; SET LOCAL work_mem = '32MB'"),
        )
    }

    /// A whole number of thousandths as a number of units. On SQLite only a fraction makes it a float.
    pub fn of_thousandths(self, amount: &str) -> String {
        self.pick(
            format!("CASE WHEN {amount} % 1000 = 0 THEN {amount} / 1000 ELSE {amount} / 1000.0 END"),
            format!("trim_scale({amount} * 0.001)"),
        )
    }

    /// A JSON array of one text.
    pub fn json_list(self, text: &str) -> String {
        self.pick(format!("json_array({text})"), format!("CAST(json_build_array({text}) AS TEXT)"))
    }

    /// A table `alias` with a text column `value` for each element of a JSON array of strings.
    pub fn json_texts(self, json: &str, alias: &str) -> String {
        self.pick(
            format!("json_each({json}) AS {alias}"),
            format!("json_array_elements_text(CAST({json} AS json)) AS {alias}(value)"),
        )
    }

    /// Whether one expression's text contains another's.
    pub fn holds(self, text: &str, part: &str) -> String {
        format!("{}({text}, {part}) > 0", self.pick("instr", "strpos"))
    }

    /// The lesser of two values, neither of them null.
    pub fn least(self, a: &str, b: &str) -> String {
        format!("{}({a}, {b})", self.pick("min", "least"))
    }

    /// The greater of two values, neither of them null.
    pub fn greatest(self, a: &str, b: &str) -> String {
        format!("{}({a}, {b})", self.pick("max", "greatest"))
    }

    /// A table `alias` with a column `value` for each element of a JSON array. `value ->> 0` reads a part as text.
    pub fn json_elements(self, json: &str, alias: &str) -> String {
        self.pick(
            format!("json_each({json}) AS {alias}"),
            format!("jsonb_array_elements(CAST({json} AS jsonb)) AS {alias}(value)"),
        )
    }

    /// Joins the rows of `table` that meet `condition`, looked up afresh for each row of what comes before. Left to
    /// itself, Postgres would choose the order from statistics that a fast-growing table does not have yet.
    pub fn look_up(self, table: &str, alias: &str, condition: &str) -> String {
        self.pick(
            format!("CROSS JOIN {table} {alias} ON {condition}"),
            format!("CROSS JOIN LATERAL (SELECT * FROM {table} {alias} WHERE {condition} OFFSET 0) {alias}"),
        )
    }

    /// A select that is answered by itself. Citus then gathers its rows, and so can join them in any way.
    pub fn apart(self, select: &str) -> String {
        format!("({select}{})", self.pick("", " OFFSET 0"))
    }

    /// A subquery of `periods`, each cut at every multiple of `step`. Both have `cluster_id`, `from_at` and `to_at`.
    pub fn cut_periods(self, periods: &str, step: i64) -> String {
        let next = format!("(from_at / {step} + 1) * {step}");
        self.pick(
            format!(
                "(WITH RECURSIVE d AS ({periods}
      UNION ALL SELECT cluster_id, {next}, to_at FROM d WHERE {next} < to_at)
    SELECT cluster_id, from_at, min({next}, to_at) AS to_at FROM d WHERE from_at < to_at)"
            ),
            self.apart(&format!(
                "SELECT cluster_id, greatest(from_at, n * {step}) AS from_at, least(to_at, (n + 1) * {step}) AS to_at
    FROM ({periods}) d, generate_series(from_at / {step}, (to_at - 1) / {step}) n WHERE from_at < to_at"
            )),
        )
    }

    /// A table `alias` with these columns, and a row for each map in a JSON array. Values are in their stored form.
    pub fn json_records(self, json: &str, columns: &[(&str, Storage)], alias: &str) -> String {
        let column = |(name, storage): &(&str, Storage)| {
            self.pick(format!("value ->> '{name}' AS {name}"), format!("{name} {}", self.column_type(*storage)))
        };
        let columns = columns.iter().map(column).collect::<Vec<_>>().join(", ");
        self.pick(
            format!("(SELECT {columns} FROM json_each({json})) AS {alias}"),
            format!("json_to_recordset(CAST({json} AS json)) AS {alias}({columns})"),
        )
    }

    /// Joins a table `alias` with a column `value` for each map in the list at `path` of an object's body.
    pub fn join_maps(self, body: &str, path: &str, alias: &str) -> String {
        let body = self.without_nul(body);
        self.pick(
            format!("JOIN json_each({body}, '$.{path}') AS {alias} ON {alias}.type = 'object'"),
            format!(
                "JOIN jsonb_path_query(CAST({body} AS jsonb), '$.{path}[*]') AS {alias}(value) \
                 ON jsonb_typeof({alias}.value) = 'object'"
            ),
        )
    }

    /// RFC 3339 text in the stored form of a time; null if it is not one.
    pub fn parse_time(self, text: &str) -> String {
        self.pick(
            format!("unixepoch({text}) * 1000"),
            format!(
                "CASE WHEN {text} ~ '^[0-9]{{4}}-[0-9-]{{5}}T[0-9:.]+Z$' \
                 THEN CAST(extract(epoch FROM CAST({text} AS timestamptz)) AS BIGINT) * 1000 END"
            ),
        )
    }

    /// A whole number below 2^48, chosen at random.
    pub fn random(self) -> &'static str {
        self.pick("abs(random() % 281474976710656)", "CAST(random() * 281474976710655 AS BIGINT)")
    }

    /// A table `alias` with the text columns `key` and `value`, for each entry of a JSON map of strings.
    pub fn json_entries(self, json: &str, alias: &str) -> String {
        self.pick(format!("json_each({json}) AS {alias}"), format!("jsonb_each_text(CAST({json} AS jsonb)) AS {alias}"))
    }

    /// The value under `key` in a JSON map whose values are already in their stored form.
    pub fn json_field(self, json: &str, key: &str, storage: Storage, args: &mut Args) -> String {
        self.json_field_with(json, key, storage, |text| args.bind(text))
    }

    /// Like [`Dialect::json_field`], where `bind` says what stands for a text in the statement.
    pub fn json_field_with(self, json: &str, key: &str, storage: Storage, bind: impl FnOnce(&str) -> String) -> String {
        match self {
            Sqlite => format!("({json} ->> {})", bind(&format!("$.{}", serde_json::Value::from(key)))),
            Postgres => {
                let text = format!("(CAST({json} AS json) ->> {})", bind(key));
                match storage {
                    Storage::Int | Storage::Real => format!("CAST({text} AS {})", self.column_type(storage)),
                    _ => self.bytewise(&text),
                }
            }
        }
    }

    /// A label's value. Postgres finds it in the text, which is many times faster than parsing that.
    pub fn label(self, labels: &str, key: &str, args: &mut Args) -> String {
        if self == Sqlite {
            return self.json_field(labels, key, Storage::Text, args);
        }
        let start = args.bind(format!("\"{key}\":\""));
        format!(
            "CASE WHEN strpos({labels}, {start}) > 0 THEN split_part(split_part({labels}, {start}, 2), '\"', 1) END"
        )
    }

    /// Text that comes from no column, and so has no collation of its own, to be compared byte by byte.
    pub fn bytewise(self, text: &str) -> String {
        self.pick(format!("({text})"), format!(r#"({text} COLLATE "C")"#))
    }

    /// Whether a walk along an index can apply any test to the index's columns. Postgres reads the row for all but
    /// comparisons.
    pub fn tests_expressions_in_indexes(self) -> bool {
        self == Sqlite
    }

    /// Follows a table that is to be read along this index. SQLite has no statistics to choose it by; Postgres has.
    pub fn along(self, index: &str) -> String {
        self.pick(format!(" INDEXED BY {index}"), String::new())
    }

    /// `LIMIT` and `OFFSET`. Postgres would plan each new number afresh, and SQLite each bound one.
    pub fn window(self, limit: usize, offset: usize, args: &mut Args) -> String {
        match self {
            Sqlite => format!("LIMIT {limit} OFFSET {offset}"),
            Postgres => format!("LIMIT {} OFFSET {}", args.bind(limit), args.bind(offset)),
        }
    }

    /// Text read as a whole number; null unless it is nothing but digits, and fits in 64 bits.
    pub fn digits(self, text: &str) -> String {
        let fits = format!("length({text}) BETWEEN 1 AND 18 OR length({text}) = 19 AND {text} <= '{}'", i64::MAX);
        format!("CASE WHEN ({fits}) AND ltrim({text}, '0123456789') = '' THEN CAST({text} AS BIGINT) END")
    }

    /// Whether `expression` is among the results of `select`, which runs once, before an index looks them up.
    pub fn in_subquery(self, expression: &str, select: &str) -> String {
        self.pick(format!("{expression} IN ({select})"), format!("{expression} = ANY (ARRAY({select}))"))
    }

    pub(super) fn in_json_array(self, expression: &str, array: &str, sample: &Value) -> String {
        let ty = match sample {
            Value::Int(_) => "BIGINT",
            Value::Real(_) => "FLOAT8",
            _ => "TEXT",
        };
        let select = self.pick(
            format!("SELECT value FROM json_each({array})"),
            format!("SELECT CAST(value AS {ty}) FROM json_array_elements_text(CAST({array} AS json))"),
        );
        self.in_subquery(expression, &select)
    }

    /// Whether `text` contains `needle`, every character of which stands for itself.
    pub fn contains(self, text: &str, needle: &str, args: &mut Args) -> String {
        self.holds(text, &args.bind(needle))
    }

    pub fn contains_ignoring_case(self, text: &str, needle: &str, args: &mut Args) -> String {
        if needle.is_ascii() {
            let escaped = needle.replace('!', "!!").replace('%', "!%").replace('_', "!_");
            // SQLite's LIKE ignores case. Postgres's ILIKE would fold the pattern again for every row.
            let has_letters = needle.contains(char::is_alphabetic);
            let text = if self == Postgres && has_letters { format!("lower({text})") } else { text.to_owned() };
            return format!("{text} LIKE {} ESCAPE '!'", args.bind(format!("%{}%", escaped.to_ascii_lowercase())));
        }
        // Neither database folds other letters under bytewise collation, so the pattern lists both cases.
        let class = |c: char| match c {
            '^' | '\\' | ']' => self.pick(c.to_string(), format!("\\{c}")),
            _ if c.is_alphabetic() => format!("[{c}{}{}]", single(c.to_lowercase(), c), single(c.to_uppercase(), c)),
            _ => format!("[{c}]"),
        };
        let pattern: String = needle.chars().map(class).collect();
        match self {
            Sqlite => format!("{text} GLOB {}", args.bind(format!("*{pattern}*"))),
            Postgres => format!("{text} ~ {}", args.bind(pattern)),
        }
    }
}

/// A letter's other case, unless that takes several letters.
fn single(mut case: impl ExactSizeIterator<Item = char>, letter: char) -> char {
    if case.len() == 1 { case.next().unwrap_or(letter) } else { letter }
}
