//! Bearer tokens. Only their digests are stored.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

use super::{Error, Rights, Store, schema};
use crate::db::{OnConflict, args};
use crate::model::Value;
use crate::model::time::{self, Millis};
use crate::query::Invalid;

const ADMIN: &str = "admin";
const MAX_NAME_BYTES: usize = 63;
/// Every token that is made here begins with it, so that none is ever sent to a cluster.
pub const TOKEN_PREFIX: &str = "kt_";

pub fn digest_token(token: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(token))
}

/// The admin token, or a named one that can only read. An empty list means all.
#[derive(Debug, Default)]
pub struct Token {
    pub name: String,
    pub digest: String,
    pub created_at: Millis,
    pub expires_at: Option<Millis>,
    pub clusters: Vec<String>,
    pub namespaces: Vec<String>,
}

impl Token {
    /// With no limits yet.
    pub fn new(name: &str, secret: &str) -> Token {
        Token { name: name.into(), digest: digest_token(secret), created_at: time::now(), ..Token::default() }
    }

    pub fn is_admin(&self) -> bool {
        self.name == ADMIN
    }

    /// None for the admin.
    pub fn rights(&self) -> Option<Rights> {
        (!self.is_admin()).then(|| Rights::in_places(&format!("token {}", self.name), &self.clusters, &self.namespaces))
    }
}

impl Store {
    /// In order of their names.
    pub async fn tokens(&self) -> Result<Vec<Token>, Error> {
        let sql = "SELECT name, digest, created_at, expires_at, clusters, namespaces FROM kt_tokens ORDER BY name";
        let rows: Vec<(_, _, _, _, String, String)> = self.db.read().await?.fetch(sql, &args![]).await?;
        // A token whose limits cannot be read is not valid.
        let token = |(name, digest, created_at, expires_at, clusters, namespaces): (_, _, _, _, String, String)| {
            let (clusters, namespaces) =
                (serde_json::from_str(&clusters).ok()?, serde_json::from_str(&namespaces).ok()?);
            Some(Token { name, digest, created_at, expires_at, clusters, namespaces })
        };
        Ok(rows.into_iter().filter_map(token).collect())
    }

    pub async fn admin_token_digest(&self) -> Result<Option<String>, Error> {
        Ok(self.tokens().await?.into_iter().find(Token::is_admin).map(|token| token.digest))
    }

    /// Makes `token` the admin token, in place of any earlier one.
    pub async fn set_admin_token(&self, token: &str) -> Result<(), Error> {
        self.put_token(Token::new(ADMIN, token), OnConflict::Replace).await
    }

    pub async fn add_token(&self, token: Token) -> Result<(), Error> {
        let (name, refuse) = (&token.name, |parameter, cause: &str| Err(Invalid::new(parameter, cause).into()));
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
        if !is_plain || !(1..=MAX_NAME_BYTES).contains(&name.len()) {
            return refuse("name", &format!("it takes 1 to {MAX_NAME_BYTES} letters, digits, dots, `-` or `_`"));
        }
        if token.is_admin() || self.tokens().await?.iter().any(|other| other.name == *name) {
            return refuse("name", &format!("{name} is taken; choose another, or revoke that token first"));
        }
        for (parameter, names) in [("cluster", &token.clusters), ("namespace", &token.namespaces)] {
            if names.iter().any(|name| name.is_empty() || name.contains('\0')) {
                return refuse(parameter, "a name is empty or has a NUL; for all, leave it out");
            }
        }
        self.put_token(token, OnConflict::Fail).await
    }

    pub async fn revoke_token(&self, name: &str) -> Result<(), Error> {
        let mut tx = self.db.write().await?;
        let revoked = tx.execute("DELETE FROM kt_tokens WHERE name = $1 AND name <> $2", &args![name, ADMIN]).await?;
        tx.commit().await?;
        if revoked > 0 {
            return Ok(());
        }
        let names = self.tokens().await?.into_iter().filter(|token| !token.is_admin()).map(|token| token.name);
        Err(Invalid::new("name", format!("there is no read-only token {name:?}")).choose_from(names).into())
    }

    async fn put_token(&self, token: Token, on_conflict: OnConflict) -> Result<(), Error> {
        let Token { name, digest, created_at, expires_at, clusters, namespaces } = token;
        let mut row = vec![name.into(), digest.into(), created_at.into(), expires_at.into()];
        row.extend([Value::json(&clusters), Value::json(&namespaces)]);
        let mut tx = self.db.write().await?;
        tx.insert(&schema::tokens(), vec![row], on_conflict).await?;
        Ok(tx.commit().await?)
    }
}
