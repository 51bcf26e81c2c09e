//! Lists and watches on a real API server.

mod scripted;

use std::path::PathBuf;
use std::time::Duration;

use kubetables::cluster::{Access, Cluster, Target, Tuning, connect};
use kubetables::model::Resource;
use serde_json::{Value, json};

use crate::support::control_plane::ControlPlane;
use crate::support::eventually;
use crate::support::recorder::Transcript;

fn quick() -> Tuning {
    Tuning {
        page_size: 2,
        streamed_page_size: 2,
        first_backoff: Duration::from_millis(20),
        max_backoff: Duration::from_millis(200),
        ..Tuning::default()
    }
}

async fn cluster(kubeconfig: PathBuf) -> Cluster {
    let access = Access { kubeconfig: Some(kubeconfig), ..Access::default() };
    connect(&access).await.unwrap().remove(0).with_tuning(quick())
}

fn target(group: &str, kind: &str, namespace: &str) -> Target {
    let resource = Resource {
        group: group.into(),
        version: "v1".into(),
        kind: kind.into(),
        plural: format!("{}s", kind.to_lowercase()),
        short_names: Vec::new(),
        namespaced: kind != "Namespace",
    };
    Target { resource, namespace: Some(namespace.into()) }
}

/// The config maps of a new namespace.
struct Maps {
    plane: ControlPlane,
    namespace: String,
    target: Target,
    path: String,
}

impl Maps {
    async fn on(plane: ControlPlane) -> Maps {
        let namespace = plane.namespace().await;
        let path = format!("/api/v1/namespaces/{namespace}/configmaps");
        Maps { plane, target: target("", "ConfigMap", &namespace), namespace, path }
    }

    async fn shared() -> Maps {
        Maps::on(ControlPlane::shared().await).await
    }

    /// Returns the new object's version.
    async fn add(&self, name: &str) -> String {
        version(&self.plane.create(&self.path, json!({"metadata": {"name": name}})).await)
    }

    async fn follow(&self, user: &str, position: Option<&str>) -> Transcript {
        Transcript::follow(&cluster(self.plane.kubeconfig(user)).await, &self.target, position)
    }
}

fn version(object: &Value) -> String {
    object["metadata"]["resourceVersion"].as_str().unwrap().into()
}

/// The transcript of a list of these names.
fn list(cause: &str, names: &[&str]) -> Vec<String> {
    let mut notes = vec!["Listing".into(), format!("ListStarted {cause}")];
    notes.extend(names.iter().map(|name| format!("Listed {name}")));
    notes.extend(["ListFinished".into(), "Live".into()]);
    notes
}

#[tokio::test]
async fn pages_come_from_one_snapshot_and_changes_follow() {
    let maps = Maps::shared().await;
    let names = ["a", "b", "c", "d", "e"];
    for name in names {
        maps.add(name).await;
    }
    let mut stream = maps.follow("admin", None).await;
    let mut notes = stream.until("ListStarted NoPosition").await;
    maps.plane.delete(&format!("{}/e", maps.path)).await;
    maps.add("f").await;

    notes.extend(stream.until("Live").await);
    assert_eq!(notes, list("NoPosition", &names));
    assert_eq!(stream.until("Changed f").await, ["Deleted e", "Changed f"]);
}

#[tokio::test]
async fn a_resumed_watch_is_live_only_after_what_it_missed() {
    let maps = Maps::shared().await;
    let position = maps.add("a").await;
    maps.add("b").await;
    maps.plane.delete(&format!("{}/a", maps.path)).await;

    let mut stream = maps.follow("admin", Some(&position)).await;
    let mut notes = stream.until("Live").await;
    assert_eq!(notes[0], "CatchingUp");
    // The proof that follows may take further watches.
    notes.retain(|note| note != "CatchingUp");
    assert_eq!(notes[..2], ["Changed b", "Deleted a"]);
}

#[tokio::test]
async fn a_bookmark_proves_that_a_quiet_stream_has_caught_up() {
    let maps = Maps::shared().await;
    let position = maps.add("a").await;
    maps.plane.namespace().await;

    // A busy server may send no bookmark in time, and then a list is the proof.
    let stream = eventually("a stream goes live with no list", async || {
        let mut stream = maps.follow("admin", Some(&position)).await;
        (stream.until("Live").await == ["CatchingUp", "Live"]).then_some(stream)
    })
    .await;
    assert!(stream.detail("Bookmark").parse::<u64>().unwrap() > position.parse().unwrap());
}

#[tokio::test]
async fn a_stream_without_bookmarks_is_checked_by_a_list() {
    let maps = Maps::shared().await;
    let position = maps.add("a").await;
    maps.add("b").await;

    let cluster = cluster(maps.plane.kubeconfig("admin")).await;
    let events = target("", "Event", &maps.namespace);
    let mut stream = Transcript::follow(&cluster, &events, Some(&position));
    assert_eq!(stream.until("CatchingUp").await, ["CatchingUp"]);
    assert_eq!(stream.until("Live").await, list("Check", &[]));
}

#[tokio::test]
async fn a_position_ahead_of_the_server_relists() {
    let maps = Maps::shared().await;
    maps.add("a").await;
    let mut stream = maps.follow("admin", Some("999999999999")).await;
    assert_eq!(stream.until("Live").await, list("Rewound", &["a"]));
}

#[tokio::test]
async fn a_position_from_before_a_restart_has_expired() {
    let maps = Maps::on(ControlPlane::start().await).await;
    let position = maps.add("a").await;
    maps.add("b").await;
    maps.plane.restart_api_server().await;

    let mut stream = maps.follow("admin", Some(&position)).await;
    let notes = stream.until("Live").await;
    assert!(notes.ends_with(&list("Expired", &["a", "b"])), "{notes:?}");
}

#[tokio::test]
async fn rights_in_one_namespace_take_effect_as_they_are_granted() {
    let maps = Maps::shared().await;
    maps.add("a").await;
    let mut stream = maps.follow("alice", None).await;
    assert_eq!(stream.until("Forbidden").await, ["Forbidden"]);
    assert!(stream.detail("Forbidden").contains(r#"User "alice" cannot list resource"#));

    maps.plane.grant("alice", &maps.namespace, &["list"], &["configmaps"]).await;
    assert_eq!(stream.until("Live").await, list("NoPosition", &["a"]));
    for _ in 0..3 {
        assert_eq!(stream.until("Forbidden").await, ["Forbidden"]);
        assert!(stream.detail("Forbidden").contains("cannot watch resource"));
    }

    maps.add("b").await;
    maps.plane.grant("alice", &maps.namespace, &["watch"], &["configmaps"]).await;
    stream.resumes_with("Changed b").await;
}

#[tokio::test]
async fn a_namespace_is_selected_by_name() {
    let maps = Maps::shared().await;
    let cluster = cluster(maps.plane.kubeconfig("admin")).await;
    let mut stream = Transcript::follow(&cluster, &target("", "Namespace", &maps.namespace), None);
    assert_eq!(stream.until("Live").await, list("NoPosition", &[&maps.namespace]));
}

#[tokio::test]
async fn a_missing_kind_syncs_once_it_is_defined() {
    let plane = ControlPlane::shared().await;
    let cluster = cluster(plane.kubeconfig("admin")).await;
    let mut stream = Transcript::follow(&cluster, &target("late.test", "Gadget", "default"), None);
    assert_eq!(stream.until("Missing").await, ["Missing"]);

    plane.define_kind("late.test", "Gadget", "gadgets").await;
    assert_eq!(stream.until("Live").await, list("NoPosition", &[]));
}

#[tokio::test]
async fn an_object_prints_the_same_from_a_list_and_a_watch() {
    let plane = ControlPlane::shared().await;
    let namespace = plane.namespace().await;
    plane.define_kind("same.test", "Widget", "widgets").await;
    let cluster = cluster(plane.kubeconfig("admin")).await;
    let spec = json!({"containers": [{"name": "c", "image": "<é>"}], "activeDeadlineSeconds": 9});

    for (root, target) in [("api", target("", "Pod", &namespace)), ("apis", target("same.test", "Widget", &namespace))]
    {
        let mut watched = Transcript::follow(&cluster, &target, None);
        watched.until("Live").await;
        let (api_version, Resource { kind, plural, .. }) = (target.resource.api_version(), &target.resource);
        let object = json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}, "spec": spec});
        plane.create(&format!("/{root}/{api_version}/namespaces/{namespace}/{plural}"), object).await;
        watched.until("Changed a").await;

        let mut listed = Transcript::follow(&cluster, &target, None);
        listed.until("Live").await;
        assert_eq!(listed.detail("Listed a"), watched.detail("Changed a"));
        let front = format!(r#"{{"apiVersion":"{api_version}","kind":"{kind}","metadata":"#);
        assert!(listed.detail("Listed a").starts_with(&front));
    }
}

#[tokio::test]
async fn cut_and_stalled_connections_resume_without_a_list() {
    let maps = Maps::shared().await;
    let (proxy, kubeconfig) = maps.plane.behind_proxy("admin").await;
    let second = Duration::from_secs(1);
    let tuning = Tuning { watch: second, watch_grace: second, request_silence: 2 * second, ..quick() };
    let mut stream = Transcript::follow(&cluster(kubeconfig).await.with_tuning(tuning), &maps.target, None);
    stream.until("Live").await;
    maps.add("a").await;
    stream.until("Changed a").await;

    let connections = proxy.connections();
    proxy.cut();
    maps.add("b").await;
    stream.resumes_with("Changed b").await;
    assert!(proxy.connections() > connections);

    proxy.stall();
    maps.add("c").await;
    eventually("the silence is reported", async || {
        stream.until("Failed").await;
        stream.detail("Failed").starts_with("the API server was silent for")
    })
    .await;
    proxy.resume();
    stream.resumes_with("Changed c").await;
}

#[tokio::test]
async fn a_bad_token_fails_without_being_quoted() {
    let mut stream = Maps::shared().await.follow("stranger", None).await;
    assert_eq!(stream.until("Failed").await, ["Failed"]);
    assert_eq!(stream.detail("Failed"), "the API server answered 401: Unauthorized");
}

#[tokio::test]
async fn identity_needs_the_right_to_read_it() {
    let plane = ControlPlane::shared().await;
    let uid = plane.get("/api/v1/namespaces/kube-system").await["metadata"]["uid"].take();
    let admin = cluster(plane.kubeconfig("admin")).await;
    assert_eq!(admin.identity().await.unwrap().as_deref(), uid.as_str());
    assert_eq!(admin.get("/api/v1/namespaces/absent").await.unwrap(), None);
    assert_eq!(cluster(plane.kubeconfig("bob")).await.identity().await.unwrap(), None);
}

#[tokio::test]
async fn discovery_agrees_with_kubectl_and_survives_a_dead_group() {
    let plane = ControlPlane::start().await;
    let cluster = cluster(plane.kubeconfig("bob")).await;
    let expected = plane.kubectl(&["api-resources", "--verbs=list,watch", "-o", "name"]).await;
    let mut expected: Vec<_> = expected.lines().collect();
    expected.sort_unstable();

    let dead = json!({"metadata": {"name": "v1.dead.test"}, "spec": {
        "group": "dead.test", "version": "v1", "groupPriorityMinimum": 1, "versionPriority": 1,
        "service": {"namespace": "default", "name": "absent"},
    }});
    plane.create("/apis/apiregistration.k8s.io/v1/apiservices", dead).await;
    let found = eventually("the dead group is listed", async || {
        Some(cluster.discover().await.unwrap()).filter(|found| !found.unknown_groups.is_empty())
    })
    .await;

    assert_eq!(found.unknown_groups, ["dead.test"]);
    let mut names: Vec<_> = found.resources.iter().map(Resource::name).collect();
    names.sort_unstable();
    assert_eq!(names, expected);
    let autoscalers = found.resources.iter().find(|resource| resource.answers_to("hpa")).unwrap();
    assert_eq!((autoscalers.version.as_str(), autoscalers.namespaced), ("v2", true));
}
