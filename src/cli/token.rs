//! `kubetables token`

use std::io::Write;

use anyhow::Result;
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

use super::options::Global;
use crate::store::{Mode, Store};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a new admin token, which replaces the stored one. A server with KUBETABLES_TOKEN uses that instead
    Reset,
}

pub async fn run(global: &Global, Command::Reset: Command) -> Result<()> {
    let token = new_admin_token(&global.store(Mode::Read).await?).await?;
    Ok(writeln!(std::io::stdout(), "{token}")?)
}

pub async fn new_admin_token(store: &Store) -> Result<String> {
    let mut secret = [0; 32];
    getrandom::fill(&mut secret).map_err(|error| anyhow::anyhow!("cannot make a token: {error}"))?;
    let token = format!("kt_{}", BASE64_URL_SAFE_NO_PAD.encode(secret));
    store.set_admin_token(&token).await?;
    Ok(token)
}
