//! Writing many rows at once, each database in its fastest way.

use sqlx::postgres::PgArguments;
use sqlx::{Arguments, AssertSqlSafe, PgConnection, SqliteConnection};

use super::args::sqlite_arguments;
use super::tx::Driver;
use super::{Error, Shape, Storage, Tx};
use crate::model::Value;

/// Statements have a power of two of rows up to this, so that few distinct ones are ever prepared.
const MAX_SQLITE_ROWS: usize = 128;

/// What happens to a row whose key is taken. No two rows of one call may share a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnConflict {
    Fail,
    Replace,
    /// Like `Replace`, for rows whose indexed columns are as stored. SQLite then leaves the indexes alone.
    Refresh,
    /// Its counts and sums are added to the stored row's.
    Add,
}

impl Tx {
    /// The shape must require some column other than a lone `id`.
    pub async fn insert(&mut self, shape: &Shape, rows: Vec<Vec<Value>>, conflict: OnConflict) -> Result<(), Error> {
        if rows.is_empty() {
            return Ok(());
        }
        let assignments: Vec<String> = shape
            .columns
            .iter()
            .filter_map(|(name, storage)| match conflict {
                OnConflict::Replace if !shape.key.contains(name) => Some(format!("{name} = excluded.{name}")),
                OnConflict::Refresh if !shape.is_indexed(name) => Some(format!("{name} = excluded.{name}")),
                OnConflict::Add if matches!(storage, Storage::Count | Storage::Sum) => {
                    Some(format!("{name} = {}.{name} + excluded.{name}", shape.name))
                }
                _ => None,
            })
            .collect();
        let upsert = match conflict {
            OnConflict::Fail => String::new(),
            _ => format!(" ON CONFLICT ({}) DO UPDATE SET {}", shape.key_in(self.dialect()), assignments.join(", ")),
        };
        match &mut self.driver {
            Driver::Sqlite(tx) => insert_values(tx, shape, rows, &upsert).await,
            Driver::Postgres(tx) if conflict == OnConflict::Fail => copy(tx, shape, rows).await,
            Driver::Postgres(tx) => insert_arrays(tx, shape, &rows, &upsert).await,
        }
    }
}

async fn insert_values(
    connection: &mut SqliteConnection,
    shape: &Shape,
    rows: Vec<Vec<Value>>,
    upsert: &str,
) -> Result<(), Error> {
    let row = format!("({})", vec!["?"; shape.columns.len()].join(","));
    let mut rows = rows.into_iter();
    while rows.len() > 0 {
        // The last statement is filled up with rows of nulls, which `OR IGNORE` passes over. A hand-over to SQLite's
        // thread costs more than they do.
        let count = rows.len().min(MAX_SQLITE_ROWS);
        let room = count.next_power_of_two();
        let sql = format!("INSERT OR IGNORE INTO {} VALUES {}{upsert}", shape.name, vec![row.as_str(); room].join(","));
        let filling = std::iter::repeat_n(Value::Null, (room - count) * shape.columns.len());
        let arguments = sqlite_arguments(rows.by_ref().take(count).flatten().chain(filling))?;
        let written = sqlx::query_with(AssertSqlSafe(sql), arguments).execute(&mut *connection).await?;
        if written.rows_affected() != count as u64 {
            return Err(Error::Conflict(shape.name.clone()));
        }
    }
    Ok(())
}

async fn insert_arrays(
    connection: &mut PgConnection,
    shape: &Shape,
    rows: &[Vec<Value>],
    upsert: &str,
) -> Result<(), Error> {
    let mut arguments = PgArguments::default();
    for (index, (_, storage)) in shape.columns.iter().enumerate() {
        let cells = rows.iter().map(|row| &row[index]);
        let added = match storage {
            Storage::Int | Storage::Count | Storage::Sum => arguments.add(cells.map(Value::int).collect::<Vec<_>>()),
            Storage::Real => arguments.add(cells.map(Value::real).collect::<Vec<_>>()),
            Storage::Text | Storage::Document => arguments.add(cells.map(Value::text).collect::<Vec<_>>()),
            Storage::Blob => arguments.add(cells.map(Value::blob).collect::<Vec<_>>()),
        };
        added.map_err(sqlx::Error::Encode)?;
    }
    let arrays: Vec<String> = (1..=shape.columns.len()).map(|number| format!("${number}")).collect();
    let sql = format!("INSERT INTO {} SELECT * FROM unnest({}){upsert}", shape.name, arrays.join(", "));
    sqlx::query_with(AssertSqlSafe(sql), arguments).execute(connection).await?;
    Ok(())
}

/// Sends the rows in Postgres's binary `COPY` format, in pieces so that the server starts on the first at once.
async fn copy(connection: &mut PgConnection, shape: &Shape, rows: Vec<Vec<Value>>) -> Result<(), Error> {
    const PIECE_BYTES: usize = 128 << 10;
    let mut copy = connection.copy_in_raw(&format!("COPY {} FROM STDIN (FORMAT binary)", shape.name)).await?;
    let mut piece = b"PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0".to_vec();
    for row in rows {
        piece.extend((row.len() as i16).to_be_bytes());
        for value in &row {
            let bytes: &[u8] = match value {
                Value::Null => {
                    piece.extend((-1_i32).to_be_bytes());
                    continue;
                }
                Value::Int(number) => &number.to_be_bytes(),
                Value::Real(number) => &number.to_be_bytes(),
                Value::Text(text) => text.as_bytes(),
                Value::Blob(bytes) => bytes,
            };
            piece.extend((bytes.len() as i32).to_be_bytes());
            piece.extend_from_slice(bytes);
        }
        if piece.len() >= PIECE_BYTES {
            copy.send(piece.as_slice()).await?;
            piece.clear();
        }
    }
    piece.extend((-1_i16).to_be_bytes());
    copy.send(piece).await?;
    copy.finish().await?;
    Ok(())
}
