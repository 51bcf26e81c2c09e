//! Bearer tokens. Only their digests are stored.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

use super::{Error, Store, schema};
use crate::db::{OnConflict, args};
use crate::model::time;

const ADMIN: &str = "admin";

pub fn digest_token(token: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(token))
}

impl Store {
    pub async fn admin_token_digest(&self) -> Result<Option<String>, Error> {
        let mut tx = self.db.read().await?;
        let mut rows: Vec<(String,)> = tx.fetch("SELECT digest FROM kt_tokens WHERE name = $1", &args![ADMIN]).await?;
        Ok(rows.pop().map(|(digest,)| digest))
    }

    /// Makes `token` the admin token, in place of any earlier one.
    pub async fn set_admin_token(&self, token: &str) -> Result<(), Error> {
        let mut tx = self.db.write().await?;
        let row = vec![ADMIN.into(), digest_token(token).into(), time::now().into()];
        tx.insert(&schema::tokens(), vec![row], OnConflict::Replace).await?;
        Ok(tx.commit().await?)
    }
}
