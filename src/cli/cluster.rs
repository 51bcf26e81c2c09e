//! `kubetables cluster`

use anyhow::Result;
use serde_json::Value;

use super::client::Client;
use super::options::Global;
use super::output::Output;
use super::terminal::Confirmation;
use crate::model::lenient::items;
use crate::render::{Format, Heading};
use crate::store::Mode;
use crate::store::read::CLUSTER_FIELDS;

/// The first of the fields make the default table.
const BRIEF: usize = 5;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the store's clusters, with their labels
    #[command(visible_alias = "ls")]
    List {
        /// Only clusters whose labels match, such as env=prod
        #[arg(short = 'l', long, visible_alias = "selector", value_name = "SELECTOR")]
        cluster_selector: Vec<String>,
        #[command(flatten)]
        output: Output,
    },
    /// Give a cluster another name; its history stays
    Rename {
        /// Its name now
        name: String,
        /// Its name from now on
        new_name: String,
    },
    /// Say that a name now stands for a different cluster; the next sync logs the differences
    Replace {
        /// The cluster's name
        name: String,
    },
    /// Delete a cluster, with all its objects and history
    Remove {
        /// The cluster's name
        name: String,
        #[command(flatten)]
        confirmation: Confirmation,
    },
}

pub async fn run(global: &Global, command: Command) -> Result<()> {
    // Each change fences off the cluster's writer, so none needs the lock that a running sync holds on a SQLite file.
    let store = global.store(Mode::Read);
    let summary = match command {
        Command::List { cluster_selector, output } => return list(global, cluster_selector.join(","), output).await,
        Command::Rename { name, new_name } => {
            store.await?.rename_cluster(&name, &new_name).await?;
            format!("renamed cluster {name} to {new_name}; sync it under that name from now on")
        }
        Command::Replace { name } => {
            store.await?.replace_cluster(&name).await?;
            format!("the next sync of {name} takes whichever cluster it finds, and logs the differences")
        }
        Command::Remove { name, confirmation } => {
            let store = store.await?;
            confirmation.ask(&format!("deletes all objects and history of cluster {name:?}"))?;
            store.remove_cluster(&name).await?;
            format!("removed cluster {name}")
        }
    };
    tracing::info!("{}", summary.escape_debug());
    Ok(())
}

async fn list(global: &Global, selector: String, output: Output) -> Result<()> {
    let answer: Value = Client::open(global).await?.get(&["v1", "clusters"], &[("clusterSelector", selector)]).await?;
    let shown = CLUSTER_FIELDS.iter().take(if output.format == Format::Table { BRIEF } else { usize::MAX });
    Ok(output.print(shown.map(|field| Heading::new(field.name(), field.ty())).collect(), items(&answer["items"]))?)
}
