//! The views that are made at run time: those of custom kinds, and of kinds with configured columns.

use super::{View, kind_views};
use crate::db::Dialect;
use crate::kinds::{Kind, Origin};
use crate::model::digest64;

/// Postgres keeps 63 bytes of a name, and `_history` takes 8.
const MAX_NAME_BYTES: usize = 55;
const RESERVED_PREFIXES: [&str; 3] = ["kt_", "pg_", "sqlite_"];

fn with_history(name: &str) -> [String; 2] {
    [name.to_owned(), format!("{name}_history")]
}

/// `widgets_example_com`, or `pods_extended`. A name that is too long or is taken ends in a digest of the resource.
pub fn view_name(kind: &Kind, is_taken: impl Fn(&String) -> bool) -> String {
    let mut name = match kind.origin {
        Origin::Custom => kind.name.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_"),
        _ => format!("{}_extended", kind.layout.table.name),
    };
    if !name.starts_with(char::is_alphabetic) || RESERVED_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
        name.insert_str(0, "r_");
    }
    let stem = &name[..name.len().min(MAX_NAME_BYTES - 9)];
    let digested = (0..).map(|n| format!("{stem}_{:08x}", (digest64(kind.name.as_bytes()) as u32).wrapping_add(n)));
    let is_free = |name: &String| name.len() <= MAX_NAME_BYTES && !with_history(name).iter().any(&is_taken);
    std::iter::once(name.clone()).chain(digested).find(is_free).unwrap_or_default()
}

/// A kind's view and its history's, without the kind's extra columns.
pub fn declared(kind: &Kind, name: &str, dialect: Dialect) -> impl Iterator<Item = View> + use<> {
    let views = kind_views::of_table(&kind.layout.table, kind.resource.namespaced, dialect);
    let helps = [format!("The objects of `{}`", kind.name), format!("Each version of each row of `{name}`")];
    views.into_iter().zip(with_history(name)).zip(helps).map(|((view, name), help)| View { name, help, ..view })
}

/// The names and selects of a kind's view and of its history's. Only safe names are written into them: even the
/// resource is looked up.
pub fn views_of(kind: &Kind, name: &str, dialect: Dialect) -> Vec<(String, String)> {
    let extras = kind.extras.iter().map(|extra| {
        let stored = dialect.json_field_with("t.extra", &extra.key, extra.ty.into(), |key| format!("'{key}'"));
        format!(r#"{} AS "{}""#, dialect.for_users(&stored, extra.ty), extra.name)
    });
    let condition = match kind.origin {
        Origin::Custom => format!("\nWHERE t.resource = (SELECT v.resource FROM kt_views v WHERE v.name = '{name}')"),
        _ => String::new(),
    };
    let select = |view: View| (view.name.clone(), view.select(dialect, extras.clone()) + &condition);
    declared(kind, name, dialect).map(select).collect()
}
