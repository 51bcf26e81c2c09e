//! A real Chromium, driven through WebDriver.

use std::os::unix::fs::MetadataExt;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::eventually;
use crate::support::process::{Process, free_port, tool};

pub const ENTER: &str = "\u{e007}";

/// The browser is a process of the test's own, which the driver attaches to, so that it cannot outlive the test.
pub struct Browser {
    session: String,
    http: reqwest::Client,
    _processes: [Process; 2],
    _profile: TempDir,
}

impl Browser {
    pub async fn start() -> Browser {
        let (profile, debugger, port) = (TempDir::new().unwrap(), free_port(), free_port());
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        let chromium = Process::start(tool("chromium"), |command| {
            command.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--no-proxy-server"]);
            command.args(["--disable-background-networking", "--disable-component-update", "--disable-sync"]);
            command.args(is_root.then_some("--no-sandbox")).arg("--window-size=1280,800");
            command.arg(format!("--user-data-dir={}", profile.path().display()));
            command.arg(format!("--remote-debugging-port={debugger}")).arg("about:blank");
        });
        let driver = Process::start(tool("chromedriver"), |command| {
            command.arg(format!("--port={port}"));
        });
        let http = reqwest::Client::builder().no_proxy().build().unwrap();
        for url in [format!("http://127.0.0.1:{debugger}/json/version"), format!("http://127.0.0.1:{port}/status")] {
            eventually("the browser and its driver answer", async || http.get(&url).send().await.is_ok()).await;
        }
        let session = format!("http://127.0.0.1:{port}/session");
        let mut browser = Browser { session, http, _processes: [driver, chromium], _profile: profile };
        let wishes = json!({
            "goog:chromeOptions": {"debuggerAddress": format!("127.0.0.1:{debugger}")},
            "goog:loggingPrefs": {"browser": "SEVERE"},
        });
        let opened = eventually("the driver attaches", async || {
            browser.send("", json!({"capabilities": {"alwaysMatch": wishes}})).await.ok()
        })
        .await;
        browser.session += &format!("/{}", opened["sessionId"].as_str().unwrap());
        browser
    }

    async fn send(&self, path: &str, body: Value) -> Result<Value, Value> {
        let answer = self.http.post(format!("{}{path}", self.session)).json(&body).send().await.unwrap();
        let is_success = answer.status().is_success();
        let value = answer.json::<Value>().await.unwrap()["value"].take();
        if is_success { Ok(value) } else { Err(value) }
    }

    pub async fn open(&self, url: &str) {
        self.send("/url", json!({"url": url})).await.unwrap();
    }

    /// The value of a JavaScript expression.
    pub async fn evaluate(&self, expression: &str) -> Value {
        self.send("/execute/sync", json!({"script": format!("return {expression}"), "args": []})).await.unwrap()
    }

    /// Acts on the first match, as soon as there is one that takes it.
    async fn act(&self, selector: &str, action: &str, body: Value) {
        eventually(&format!("{selector} takes {action}"), async || {
            let found = self.send("/element", json!({"using": "css selector", "value": selector})).await.ok()?;
            let element = found.as_object()?.values().next()?.as_str()?;
            self.send(&format!("/element/{element}/{action}"), body.clone()).await.ok()
        })
        .await;
    }

    pub async fn click(&self, selector: &str) {
        self.act(selector, "click", json!({})).await;
    }

    pub async fn type_in(&self, selector: &str, text: &str) {
        self.act(selector, "value", json!({"text": text})).await;
    }

    /// Waits until the first match has this text in it.
    pub async fn shows(&self, selector: &str, text: &str) {
        let script = "return document.querySelector(arguments[0])?.textContent.includes(arguments[1])";
        eventually(&format!("{selector} shows {text:?}"), async || {
            self.send("/execute/sync", json!({"script": script, "args": [selector, text]})).await == Ok(json!(true))
        })
        .await;
    }

    /// The errors in the console since the last call.
    pub async fn errors(&self) -> Value {
        self.send("/se/log", json!({"type": "browser"})).await.unwrap()
    }
}
