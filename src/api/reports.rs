//! `/v1/reports`: the shipped reports, and their rows as JSON or CSV.

use axum::Json;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::Response;
use serde::Serialize;
use serde_json::json;

use super::conditional::Validator;
use super::kinds::ColumnInfo;
use super::{App, Path, Problem};
use crate::kinds::Visibility;
use crate::model::time;
use crate::query::{Field, Params, digest};
use crate::render::rows::{Row, Typed, csv_lines};
use crate::store::read::Freshness;
use crate::store::read::report::{self, Report, ReportQuery};

#[derive(Serialize)]
struct Body<'a> {
    name: &'a str,
    columns: Vec<ColumnInfo>,
    items: Vec<Row<'a>>,
    total: i64,
    notes: &'a [String],
    position: String,
    freshness: Freshness,
}

pub async fn list(params: Params) -> Result<Json<serde_json::Value>, Problem> {
    params.finish()?;
    let describe = |report: &Report| {
        json!({
            "name": report.name,
            "help": report.help,
            "parameters": report.parameters,
            "columns": columns(report),
            "sort": report.sort,
            "kinds": report.kinds,
        })
    };
    Ok(Json(json!({"items": report::all().iter().map(describe).collect::<Vec<_>>()})))
}

pub async fn get(
    app: App,
    Path(name): Path<String>,
    headers: HeaderMap,
    mut params: Params,
) -> Result<Response, Problem> {
    let (catalog, report) = (app.store.catalog().await?, report::find(&name).map_err(Problem::not_found)?);
    let mut query = ReportQuery::parse(report, &catalog, &mut params, time::now())?;
    let wants_csv = params.choice("format", &[("json", false), ("csv", true)])?.unwrap_or(false);
    params.finish()?;
    let mut snapshot = app.store.snapshot_for_report(&mut query).await?;
    let validator = Validator::new(&snapshot, digest((query.digest(), wants_csv)));
    if let Some(not_modified) = validator.not_modified(&headers) {
        return Ok(not_modified);
    }
    let answer = snapshot.report(&query).await?;
    let (position, freshness) = (snapshot.position().to_string(), snapshot.freshness());
    drop(snapshot);
    let fields: Vec<Field> = report.columns.iter().map(Field::from).collect();
    let items: Vec<Row> = answer.rows.iter().map(|row| Row(&fields, row)).collect();
    if wants_csv {
        let body =
            csv(&fields, &items).map_err(|error| Problem::new(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?;
        let file = format!("attachment; filename=\"{}.csv\"", report.name);
        let headers = [(header::CONTENT_TYPE, "text/csv; charset=utf-8"), (header::CONTENT_DISPOSITION, &file)];
        return Ok(validator.respond((headers, body)));
    }
    let (name, total, notes) = (&report.name, answer.total, &answer.notes);
    let body = Body { name, columns: columns(report), items, total, notes, position, freshness };
    Ok(validator.json(serde_json::to_vec(&body)?))
}

pub fn columns(report: &Report) -> Vec<ColumnInfo> {
    let columns = report.columns.iter().map(|column| ColumnInfo {
        name: column.name.into(),
        ty: column.ty,
        help: column.help.into(),
        visibility: if column.visibility == Visibility::Wide { Visibility::Wide } else { Visibility::Brief },
    });
    columns.collect()
}

fn csv(fields: &[Field], rows: &[Row]) -> std::io::Result<Vec<u8>> {
    let mut records = vec![fields.iter().map(|field| field.name().into()).collect()];
    for Row(fields, values) in rows {
        let cells = fields.iter().zip(*values).map(|(field, value)| serde_json::to_value(Typed(value, field.ty())));
        records.push(cells.collect::<Result<_, _>>()?);
    }
    csv_lines(records)
}
