//! Spreading tables over the nodes of Citus.

use super::{Db, Error, Shape, Tx, args};

/// Where a table's rows lie on Citus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spread {
    /// On the node of the cluster whose id is in this column.
    By(&'static str),
    /// On every node, so that any of them can join it.
    Everywhere,
    Coordinator,
}

impl Db {
    /// Spreads each table that is not spread yet. All that go by cluster lie with the first.
    ///
    /// Each has its own transaction, since one for all shards would take more locks than a server has room for.
    pub async fn distribute(
        &self,
        tables: &[(Shape, Spread)],
        shards: u32,
        mut report: impl FnMut(u64, u64),
    ) -> Result<(), Error> {
        if !self.server.has_citus {
            return Err(Error::NoCitus(self.location.to_string()));
        }
        let first = tables.first().map_or("", |(shape, _)| &shape.name);
        for (done, (shape, spread)) in tables.iter().enumerate() {
            let (mut tx, table) = (self.write().await?, &shape.name);
            tx.lock_store().await?;
            let script = match spread {
                _ if is_spread(&mut tx, table).await? => continue,
                Spread::Coordinator => continue,
                Spread::Everywhere => format!("SELECT create_reference_table('{table}')"),
                Spread::By(column) => {
                    let layout = match table == first {
                        true => format!("colocate_with => 'none', shard_count => {shards}"),
                        false => format!("colocate_with => '{first}'"),
                    };
                    let loosened = shape.without_uniqueness_across(column);
                    format!("{loosened}SELECT create_distributed_table('{table}', '{column}', {layout})")
                }
            };
            // The coordinator's own copy of the rows is never read again.
            tx.script(&format!("{script}; SELECT truncate_local_data_after_distributing_table('{table}')")).await?;
            tx.commit().await?;
            report(done as u64 + 1, tables.len() as u64);
        }
        Ok(())
    }
}

async fn is_spread(tx: &mut Tx, table: &str) -> Result<bool, Error> {
    let sql = "SELECT count(*) FROM pg_dist_partition WHERE logicalrelid = to_regclass($1)";
    Ok(tx.fetch::<(i64,)>(sql, &args![table]).await? != [(0,)])
}
