//! The STATUS, READY and RESTARTS that `kubectl get pods` shows for Kubernetes 1.34.

use std::borrow::Cow;

use super::fields::{condition, count, filled, holds};
use super::pod_spec::{ByName, is_sidecar, termination_reason};
use crate::model::Json;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Summary<'j> {
    pub status: Option<Cow<'j, str>>,
    pub ready: usize,
    pub total: usize,
    pub restarts: i64,
}

impl<'j> Summary<'j> {
    pub fn of(pod: &'j Json<'j>) -> Summary<'j> {
        let (spec, status) = (&pod["spec"], &pod["status"]);
        let init_containers = spec["initContainers"].items();
        let sidecars = init_containers.iter().filter(|container| is_sidecar(container)).count();
        let total = spec["containers"].items().len() + sidecars;
        let mut summary = Summary { total, ..Summary::default() };

        let init = summary.pass_init_containers(init_containers, status);
        let mut word = init.blocker;
        if word.is_none() || holds(pod, "Initialized") {
            word = summary.pass_app_containers(pod).or(word);
        } else {
            summary.restarts = summary.restarts.saturating_add(init.restarts);
        }
        let word = deletion_word(pod).map(Cow::from).or(word);
        Summary { status: word.or_else(|| pod_word(pod).map(Cow::from)), ..summary }
    }

    /// Counts the sidecars as far as the first init container that holds the pod up.
    fn pass_init_containers(&mut self, specs: &[Json], pod_status: &Json) -> Init {
        let (by_name, mut init) = (ByName::new(specs), Init::default());
        for (index, status) in pod_status["initContainerStatuses"].items().iter().enumerate() {
            let sidecar = is_sidecar(by_name.namesake(status));
            let restarts = if sidecar { &mut self.restarts } else { &mut init.restarts };
            *restarts = restarts.saturating_add(count(&status["restartCount"]));

            let terminated = &status["state"]["terminated"];
            if !terminated.is_null() && count(&terminated["exitCode"]) == 0 {
                continue;
            }
            if sidecar && status["started"].is_true() {
                self.ready += usize::from(status["ready"].is_true());
                continue;
            }
            let waiting = waiting_reason(status).filter(|reason| reason != "PodInitializing");
            init.blocker = Some(match termination_reason(terminated).or(waiting) {
                Some(reason) => format!("Init:{reason}").into(),
                None => format!("Init:{index}/{}", specs.len()).into(),
            });
            break;
        }
        init
    }

    /// Counts the app containers, and returns the word of the first that is not simply running.
    fn pass_app_containers(&mut self, pod: &'j Json<'j>) -> Option<Cow<'j, str>> {
        let (mut first, mut any_running) = (None, false);
        for status in pod["status"]["containerStatuses"].items() {
            self.restarts = self.restarts.saturating_add(count(&status["restartCount"]));
            if let Some(reason) = idle_reason(status) {
                first.get_or_insert(reason);
            } else if status["ready"].is_true() && !status["state"]["running"].is_null() {
                any_running = true;
                self.ready += 1;
            }
        }
        match first.as_deref() {
            Some("Completed") if any_running && holds(pod, "Ready") => Some("Running".into()),
            Some("Completed") if any_running => Some("NotReady".into()),
            _ => first,
        }
    }
}

#[derive(Default)]
struct Init {
    /// The word of the container that the pod waits for.
    blocker: Option<Cow<'static, str>>,
    /// Those of containers that are not sidecars, which count only while the pod initializes.
    restarts: i64,
}

/// Why a container is not running, if it says.
pub fn idle_reason<'j>(container_status: &'j Json) -> Option<Cow<'j, str>> {
    let terminated = || termination_reason(&container_status["state"]["terminated"]);
    waiting_reason(container_status).or_else(terminated)
}

fn waiting_reason<'j>(container_status: &'j Json) -> Option<Cow<'j, str>> {
    filled(&container_status["state"]["waiting"]["reason"]).map(Cow::from)
}

/// The word for a pod whose containers have nothing to add.
fn pod_word<'j>(pod: &'j Json) -> Option<&'j str> {
    let status = &pod["status"];
    let gated = condition(pod, "PodScheduled")["reason"].text().filter(|word| *word == "SchedulingGated");
    gated.or(filled(&status["reason"])).or(filled(&status["phase"]))
}

fn deletion_word(pod: &Json) -> Option<&'static str> {
    pod["metadata"]["deletionTimestamp"].text()?;
    match (pod["status"]["reason"].text(), pod["status"]["phase"].text()) {
        (Some("NodeLost"), _) => Some("Unknown"),
        (_, Some("Succeeded" | "Failed")) => None,
        _ => Some("Terminating"),
    }
}
