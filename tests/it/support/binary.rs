//! Runs the built `kubetables` as a user would, and talks to its server.

use std::path::PathBuf;
use std::process::Output;

use reqwest::{Method, RequestBuilder, Response};
use serde_json::Value;

use super::database::Database;
use super::eventually;
use super::process::{Process, free_port};

pub const TOKEN: &str = "the-admin-token-of-the-tests-0123456789";

#[derive(Clone)]
pub struct Kubetables {
    db: String,
    kubeconfig: PathBuf,
    env: Vec<(String, String)>,
    /// The binary, after any program that starts it.
    program: Vec<String>,
}

impl Kubetables {
    /// With no cluster, whatever the machine has.
    pub fn new(database: &Database) -> Kubetables {
        let program = vec![env!("CARGO_BIN_EXE_kubetables").into()];
        Kubetables { program, db: database.url().into(), kubeconfig: "/nonexistent/kubeconfig".into(), env: Vec::new() }
    }

    pub fn with_kubeconfig(self, kubeconfig: impl Into<PathBuf>) -> Kubetables {
        Kubetables { kubeconfig: kubeconfig.into(), ..self }
    }

    pub fn with_db(self, db: &str) -> Kubetables {
        Kubetables { db: db.into(), ..self }
    }

    pub fn with_env(mut self, name: &str, value: &str) -> Kubetables {
        self.env.push((name.into(), value.into()));
        self
    }

    /// Has another program, with these arguments, start the binary.
    pub fn under(mut self, starter: &[&str]) -> Kubetables {
        self.program.splice(..0, starter.iter().map(ToString::to_string));
        self
    }

    pub fn spawn(&self, args: &[&str]) -> Process {
        Process::start(&self.program[0], |command| {
            command.args(&self.program[1..]).args(args);
            command.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
            command.env("KUBETABLES_DB", &self.db).env("KUBECONFIG", &self.kubeconfig).env("KUBETABLES_TOKEN", TOKEN);
            command.envs(self.env.iter().cloned());
        })
    }

    pub async fn run(&self, args: &[&str]) -> Output {
        let mut process = self.spawn(args);
        let status = process.wait().await;
        Output { status, stdout: process.stdout().into(), stderr: process.stderr().into() }
    }

    /// The standard output of a command that must succeed.
    pub async fn ok(&self, args: &[&str]) -> String {
        let mut process = self.spawn(args);
        assert!(process.wait().await.success(), "kubetables {args:?}: {}", process.stderr());
        process.stdout()
    }

    /// The standard error of a command that must fail.
    pub async fn fails(&self, args: &[&str]) -> String {
        let mut process = self.spawn(args);
        assert!(!process.wait().await.success(), "kubetables {args:?}: {}", process.stdout());
        process.stderr()
    }

    pub async fn sql(&self, query: &str) -> Vec<Value> {
        serde_json::from_str(&self.ok(&["sql", query, "-o", "json"]).await).unwrap()
    }

    /// Starts `run`, `serve` or `sync`, as the arguments say, on a free port, and waits until it is ready.
    pub async fn listen(&self, args: &[&str]) -> Server {
        let address = format!("127.0.0.1:{}", free_port());
        let option = if args.first() == Some(&"sync") { "--metrics-listen" } else { "--listen" };
        let mut server = Server {
            process: self.spawn(&[args, &[option, &address]].concat()),
            url: format!("http://{address}"),
            http: reqwest::Client::builder().no_proxy().build().unwrap(),
        };
        eventually("kubetables is ready", async || {
            server.process.assert_running();
            let answer = server.anonymous(Method::GET, "/readyz").send().await;
            answer.is_ok_and(|answer| answer.status().is_success())
        })
        .await;
        server
    }
}

pub struct Server {
    pub process: Process,
    pub url: String,
    http: reqwest::Client,
}

impl Server {
    pub fn anonymous(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}{path}", self.url))
    }

    /// A request with the admin token.
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.anonymous(method, path).bearer_auth(TOKEN)
    }

    pub async fn get(&self, path: &str) -> Response {
        self.request(Method::GET, path).send().await.unwrap()
    }

    /// The body of a GET that must succeed.
    pub async fn json(&self, path: &str) -> Value {
        let answer = self.get(path).await;
        let (status, body) = (answer.status(), answer.text().await.unwrap());
        assert!(status.is_success(), "GET {path} answered {status}: {body}");
        serde_json::from_str(&body).unwrap()
    }
}
