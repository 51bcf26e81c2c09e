//! The schema reference, written from the declarations of the views.

use crate::model::Type;
use crate::store::Dialect;
use crate::store::schema::{View, views};

const INTRODUCTION: &str = "\
# Schema reference

Every view, as `kubetables sql`, psql and sqlite3 see it. [SQL](sql.md) explains types and history. A view marked
*with history* has a twin, `<view>_history`, without the columns marked *present only*.

<!-- Drafted from the declarations by `UPDATE_GENERATED=1 cargo test --test generated`. -->
";

pub fn schema() -> String {
    let views = views(Dialect::Postgres);
    let section = |view: &View| {
        let history = views.iter().find(|other| other.name.strip_suffix("_history") == Some(&view.name));
        let mark = if history.is_some() { " *With history.*" } else { "" };
        let mut text =
            format!("\n## {}\n\n{}.{mark}\n\n| Column | Type | Meaning |\n|---|---|---|\n", view.name, view.help);
        for (column, _) in &view.columns {
            let is_kept =
                history.is_none_or(|history| history.columns.iter().any(|(kept, _)| kept.name == column.name));
            let mark = if is_kept { "" } else { " (*present only*)" };
            text += &format!(
                "| `{}` | {} | {}{mark} |\n",
                column.name,
                type_name(column.ty),
                column.help.replace('|', "\\|")
            );
        }
        text
    };
    views
        .iter()
        .filter(|view| !view.name.ends_with("_history"))
        .map(section)
        .fold(INTRODUCTION.into(), |page, section| page + &section)
}

fn type_name(ty: Type) -> &'static str {
    match ty {
        Type::Text => "text",
        Type::Int | Type::Millis | Type::Bytes => "integer",
        Type::Real => "number",
        Type::Bool => "boolean",
        Type::Time | Type::Instant => "time",
        Type::List => "JSON list",
        Type::Json => "JSON",
    }
}
