//! `kubetables verify`

use std::io::Write;

use anyhow::{Result, ensure};
use serde_json::json;

use super::options::{ClusterAccess, Global};
use super::output::Output;
use crate::model::Type;
use crate::redact::Rules;
use crate::render::Heading;
use crate::store::Mode;
use crate::sync;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    access: ClusterAccess,
    #[command(flatten)]
    output: Output,
}

pub async fn run(global: &Global, Args { access, output }: Args) -> Result<()> {
    let (rules, store) = (Rules::new(&global.config()?.redact)?, global.store(Mode::Read).await?);
    let (mut compared, mut findings) = (0, Vec::new());
    for cluster in access.connect(global).await? {
        let verdict = sync::verify(&store, &cluster, &rules).await?;
        if !verdict.forbidden.is_empty() {
            eprintln!("note: {}: forbidden, so not compared: {}", cluster.name(), verdict.forbidden.join(", "));
        }
        compared += verdict.compared;
        findings.extend(verdict.findings.into_iter().map(|sync::Finding { resource, namespace, name, difference }| {
            json!({"cluster": cluster.name(), "resource": resource, "namespace": namespace, "name": name, "difference": difference.to_string()})
        }));
    }
    if findings.is_empty() && output.is_table() {
        return Ok(writeln!(std::io::stdout(), "The store agrees on all {compared} objects.")?);
    }
    output.print(
        ["cluster", "resource", "namespace", "name", "difference"].map(|name| Heading::new(name, Type::Text)).into(),
        &findings,
    )?;
    ensure!(
        findings.is_empty(),
        "{} of {compared} objects differ; `kubetables sync --once --audit-every 1s` catches up, and mends any drift",
        findings.len()
    );
    Ok(())
}
