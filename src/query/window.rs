//! `limit` and `page`, for answers that are whole unless a page is asked for.

use super::{Invalid, Params};

const MAX_ROWS: usize = 1_000_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Window {
    /// None for every row.
    pub limit: Option<usize>,
    pub offset: usize,
}

impl Window {
    pub fn parse(params: &mut Params) -> Result<Window, Invalid> {
        match (params.number("limit", 0..=MAX_ROWS)?, params.number("page", 1..=MAX_ROWS)?) {
            (None, Some(_)) => Err(Invalid::new("page", "it needs a limit, which is the size of a page")),
            (limit, page) => Ok(Window { limit, offset: (page.unwrap_or(1) - 1) * limit.unwrap_or(0) }),
        }
    }

    pub fn of<T>(self, rows: impl IntoIterator<Item = T>) -> Vec<T> {
        rows.into_iter().skip(self.offset).take(self.limit.unwrap_or(usize::MAX)).collect()
    }
}
