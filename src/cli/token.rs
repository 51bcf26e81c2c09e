//! `kubetables token`

use std::io::Write;

use anyhow::Result;
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde_json::json;

use super::options::Global;
use super::output::Output;
use crate::model::Type::{Instant, List, Text};
use crate::model::time::{self, Millis};
use crate::render::Heading;
use crate::store::{Mode, Store, TOKEN_PREFIX, Token};

pub const VARIABLE: &str = "KUBETABLES_TOKEN";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a new read-only token, which is shown only this once
    Create(Create),
    /// List the read-only tokens
    List(Output),
    /// End a read-only token, and its open watches
    Revoke {
        /// The token's name
        name: String,
    },
    /// Print a new admin token, which replaces the stored one. A server with KUBETABLES_TOKEN uses that instead
    Reset,
}

#[derive(clap::Args)]
pub struct Create {
    /// What it is for, such as wallboard
    name: String,
    /// Only these clusters
    #[arg(long = "cluster", value_name = "NAME", value_delimiter = ',')]
    clusters: Vec<String>,
    /// Only these namespaces
    #[arg(short, long = "namespace", value_name = "NAME", value_delimiter = ',')]
    namespaces: Vec<String>,
    /// How long it lasts, such as 12h or 90d [default: until it is revoked]
    #[arg(long, value_name = "DURATION", value_parser = lifetime)]
    expires: Option<Millis>,
}

fn lifetime(text: &str) -> Result<Millis, &'static str> {
    time::parse_duration(text).filter(|span| (1..=36_500 * time::DAY).contains(span)).ok_or("give one such as 90d")
}

pub async fn run(global: &Global, command: Command) -> Result<()> {
    let store = global.store(Mode::Read).await?;
    let secret = match command {
        Command::Reset => new_admin_token(&store).await?,
        Command::Create(Create { name, clusters, namespaces, expires }) => {
            let (secret, expires_at) = (new_secret()?, expires.map(|span| time::now() + span));
            store.add_token(Token { clusters, namespaces, expires_at, ..Token::new(&name, &secret) }).await?;
            secret
        }
        Command::Revoke { name } => return Ok(store.revoke_token(&name).await?),
        Command::List(output) => return list(&store, output).await,
    };
    Ok(writeln!(std::io::stdout(), "{secret}")?)
}

async fn list(store: &Store, output: Output) -> Result<()> {
    let record = |token: Token| {
        json!({
            "name": token.name,
            "clusters": token.clusters,
            "namespaces": token.namespaces,
            "created_at": time::format_millis(token.created_at),
            "expires_at": token.expires_at.map(time::format_millis),
        })
    };
    let records: Vec<_> = store.tokens().await?.into_iter().filter(|token| !token.is_admin()).map(record).collect();
    let headings =
        [("name", Text), ("clusters", List), ("namespaces", List), ("created_at", Instant), ("expires_at", Text)];
    Ok(output.print(headings.map(|(name, ty)| Heading::new(name, ty)).into(), &records)?)
}

/// The token in the environment: the admin's for a server, and the caller's under `--server`.
pub fn given() -> Option<String> {
    std::env::var(VARIABLE).ok().map(|token| token.trim().to_owned()).filter(|token| !token.is_empty())
}

pub async fn new_admin_token(store: &Store) -> Result<String> {
    let token = new_secret()?;
    store.set_admin_token(&token).await?;
    Ok(token)
}

fn new_secret() -> Result<String> {
    let mut secret = [0; 32];
    getrandom::fill(&mut secret).map_err(|error| anyhow::anyhow!("cannot make a token: {error}"))?;
    Ok(format!("{TOKEN_PREFIX}{}", BASE64_URL_SAFE_NO_PAD.encode(secret)))
}
