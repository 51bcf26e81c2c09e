//! Databases on the Citus cluster whose coordinator `KUBETABLES_TEST_CITUS` names, with a superuser's login.

use kubetables::store::{Mode, Store};
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tokio::sync::OnceCell;

use super::unique_name;

pub const VARIABLE: &str = "KUBETABLES_TEST_CITUS";
pub const SHARDS: u32 = 4;

pub struct Citus {
    login: String,
    /// The coordinator first.
    nodes: Vec<(String, i32)>,
    /// The ordinary role that owns the stores.
    owner: String,
    template: OnceCell<String>,
}

impl Citus {
    pub async fn shared() -> &'static Citus {
        static SHARED: OnceCell<Citus> = OnceCell::const_new();
        SHARED.get_or_init(Citus::connect).await
    }

    async fn connect() -> Citus {
        let url = std::env::var(VARIABLE).unwrap_or_else(|_| panic!("{VARIABLE} is not set; see docs/testing.md"));
        let mut connection = PgConnection::connect(&format!("{url}/postgres")).await.unwrap();
        let nodes = sqlx::query_as("SELECT nodename, nodeport FROM pg_dist_node ORDER BY groupid");
        let nodes = nodes.fetch_all(&mut connection).await.unwrap();
        assert!(nodes.len() > 2, "the coordinator and two workers must be in pg_dist_node");
        let (login, owner) = (url.rsplit_once('@').unwrap().0.into(), unique_name());
        let citus = Citus { login, nodes, owner, template: OnceCell::new() };
        citus.execute(0, "postgres", &format!("CREATE ROLE {} LOGIN CREATEROLE", citus.owner)).await;
        citus
    }

    async fn execute(&self, node: usize, database: &str, script: &str) {
        let (host, port) = &self.nodes[node];
        let mut connection = PgConnection::connect(&format!("{}@{host}:{port}/{database}", self.login)).await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(script)).execute(&mut connection).await.unwrap();
        connection.close().await.unwrap();
    }

    fn url(&self, database: &str) -> String {
        format!("postgres://{}@{}:{}/{database}", self.owner, self.nodes[0].0, self.nodes[0].1)
    }

    async fn create(&self, template: &str) -> String {
        let name = unique_name();
        for node in 0..self.nodes.len() {
            self.execute(node, "postgres", &format!("CREATE DATABASE {name} OWNER {} TEMPLATE {template}", self.owner))
                .await;
        }
        name
    }

    async fn join_nodes(&self) -> String {
        let name = self.create("template0").await;
        for node in 0..self.nodes.len() {
            self.execute(node, &name, "CREATE EXTENSION citus").await;
        }
        for (node, (host, port)) in self.nodes.iter().enumerate() {
            let function = if node == 0 { "citus_set_coordinator_host" } else { "citus_add_node" };
            self.execute(0, &name, &format!("SELECT {function}('{host}', {port})")).await;
        }
        name
    }

    /// The URL of a database that spans the nodes, and has no store.
    pub async fn empty(&self) -> String {
        self.url(&self.join_nodes().await)
    }

    /// The URL of an empty, distributed store. Copying one on each node is much quicker than making one.
    pub async fn distributed(&self) -> String {
        let template = self.template.get_or_init(async || {
            let name = self.join_nodes().await;
            let store = Store::open(&self.url(&name).parse().unwrap(), Mode::Create).await.unwrap();
            store.distribute(SHARDS, |_, _| {}).await.unwrap();
            store.close().await;
            let end_sessions =
                format!("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'");
            for node in 0..self.nodes.len() {
                self.execute(node, "postgres", &format!("ALTER DATABASE {name} ALLOW_CONNECTIONS false")).await;
                self.execute(node, "postgres", &end_sessions).await;
            }
            name
        });
        self.url(&self.create(template.await).await)
    }
}
