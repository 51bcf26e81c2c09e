//! A sample workload as the Kubernetes objects that its owners and controllers would write.

use serde_json::{Value, json};

use super::objects::{Objects, api_version};
use super::sample::{App, Shape, Trouble};
use super::workload::{Node, Pod, State, Workload};
use crate::model::digest64;
use crate::model::time::format_seconds;

const CONTROLLERS: &str = "kube-controller-manager";
/// How many ReplicaSets a deployment keeps.
const REVISIONS_KEPT: i64 = 3;

/// Creates the objects around a workload that never change.
pub fn install(objects: &mut Objects, workload: &Workload) {
    let App { namespace, name, shape, manager, .. } = *workload.app;
    let mut put = |kind, mut fields: Value| {
        fields["metadata"] = json!({"labels": {"app": name}});
        objects.put([kind, namespace, name], manager, fields);
    };
    put("ConfigMap", json!({"data": {"LOG_LEVEL": "info", "TIMEOUT": "5s"}}));
    if matches!(shape, Shape::Web | Shape::Service | Shape::Stateful) {
        let address = format!("10.96.0.{}", 2 + digest64(name.as_bytes()).rem_euclid(250));
        let ports = json!([{"name": "http", "port": 80, "targetPort": 8080, "protocol": "TCP"}]);
        put(
            "Service",
            json!({"spec": {"type": "ClusterIP", "clusterIP": address, "selector": {"app": name}, "ports": ports}}),
        );
    }
    if shape == Shape::Web {
        let path =
            json!({"path": "/", "pathType": "Prefix", "backend": {"service": {"name": name, "port": {"number": 80}}}});
        let rules = json!([{"host": format!("{name}.example.com"), "http": {"paths": [path]}}]);
        let status = json!({"loadBalancer": {"ingress": [{"ip": "203.0.113.10"}]}});
        put("Ingress", json!({"spec": {"ingressClassName": "nginx", "rules": rules}, "status": status}));
    }
    if shape == Shape::Stateful {
        put("Secret", json!({"type": "Opaque", "data": {"password": "c2FtcGxl"}}));
        (0..workload.peak).for_each(|ordinal| claim(objects, namespace, &format!("data-{name}-{ordinal}"), 100));
    }
}

/// Creates a claim and the volume that it is bound to.
pub fn claim(objects: &mut Objects, namespace: &str, name: &str, gib: i64) {
    let (key, size) = (["PersistentVolumeClaim", namespace, name], json!({"storage": format!("{gib}Gi")}));
    let volume = format!("pvc-{}", objects.uid(key));
    let spec = json!({"accessModes": ["ReadWriteOnce"], "storageClassName": "ssd", "volumeName": volume, "resources": {"requests": size}});
    objects.put(key, CONTROLLERS, json!({"spec": spec, "status": {"phase": "Bound", "capacity": size}}));
    let spec = json!({
        "accessModes": ["ReadWriteOnce"], "storageClassName": "ssd", "capacity": size, "persistentVolumeReclaimPolicy": "Delete",
        "claimRef": {"namespace": namespace, "name": name}, "csi": {"driver": "disk.csi.example.com"},
    });
    objects.put(
        ["PersistentVolume", "", &volume],
        "csi-provisioner",
        json!({"spec": spec, "status": {"phase": "Bound"}}),
    );
}

/// Writes what has changed since the workload had the pods `before`.
pub fn publish(objects: &mut Objects, workload: &Workload, before: &[Pod], nodes: &[Node]) {
    let namespace = workload.app.namespace;
    match workload.app.shape {
        Shape::Cron(hours) => cron_job(objects, workload, hours, before),
        _ => controller(objects, workload, before),
    }
    for gone in before.iter().filter(|old| workload.pods.iter().all(|pod| pod.name != old.name)) {
        objects.delete(["Pod", namespace, &gone.name]);
        if !workload.pods.iter().any(|pod| pod.owner == gone.owner) {
            objects.delete(["Job", namespace, &gone.owner]);
        }
    }
    for changed in workload.pods.iter().filter(|pod| !before.contains(pod)) {
        pod(objects, workload, changed, nodes);
    }
}

fn owned_by(objects: &Objects, app: &App, kind: &str, name: &str) -> Value {
    let uid = objects.uid([kind, app.namespace, name]);
    let owner = json!({"apiVersion": api_version(kind), "kind": kind, "name": name, "uid": uid, "controller": true});
    json!({"labels": {"app": app.name}, "ownerReferences": [owner]})
}

fn image(workload: &Workload, revision: i64) -> String {
    let (App { namespace, name, .. }, typo) = (workload.app, workload.suffers(Trouble::BadImage, revision));
    format!("registry.example.com/{namespace}/{name}:1.{revision}.0{}", if typo { "-hotfx" } else { "" })
}

fn template(workload: &Workload, revision: i64) -> Value {
    let app = workload.app;
    let memory = format!("{}Mi", app.memory_mib * if workload.suffers(Trouble::TooBig, revision) { 1024 } else { 1 });
    let mut resources = json!({"requests": {"cpu": format!("{}m", app.cpu_millis), "memory": memory}});
    if app.manager != "kubectl-set" && app.shape != Shape::Daemon {
        resources["limits"] = json!({"cpu": format!("{}m", 2 * app.cpu_millis), "memory": memory});
    }
    for bound in ["requests", "limits"].into_iter().filter(|_| app.gpus() > 0) {
        resources[bound]["nvidia.com/gpu"] = app.gpus().to_string().into();
    }
    let container = json!({"name": app.name, "image": image(workload, revision), "resources": resources});
    json!({"metadata": {"labels": {"app": app.name}}, "spec": {"containers": [container]}})
}

fn condition(ty: &str, holds: bool, reason: &str, at: i64) -> Value {
    json!({"type": ty, "status": if holds { "True" } else { "False" }, "reason": reason, "lastTransitionTime": format_seconds(at)})
}

fn controller(objects: &mut Objects, workload: &Workload, before: &[Pod]) {
    let Workload { app: app @ &App { namespace, name, shape, .. }, revision, desired, ref pods, .. } = *workload;
    let count = |wanted: &dyn Fn(&Pod) -> bool| pods.iter().filter(|pod| wanted(pod)).count();
    let (ready, updated) = (count(&|pod| pod.state == State::Running), count(&|pod| pod.revision == revision));
    let selector = json!({"matchLabels": {"app": name}});
    let spec = |replicas, revision| json!({"replicas": replicas, "selector": selector, "template": template(workload, revision)});
    let mut fields = json!({"metadata": {"labels": {"app": name}}, "spec": spec(desired, revision)});
    let mut status =
        json!({"replicas": pods.len(), "readyReplicas": ready, "availableReplicas": ready, "updatedReplicas": updated});
    let is_release = before.iter().all(|pod| pod.revision != revision);
    let kind = match shape {
        Shape::Stateful => "StatefulSet",
        Shape::Daemon => {
            fields["spec"] = json!({"selector": selector, "template": template(workload, revision)});
            status = json!({"desiredNumberScheduled": desired, "numberReady": ready, "numberAvailable": ready, "updatedNumberScheduled": updated});
            "DaemonSet"
        }
        _ => {
            let is_stuck = count(&|pod| matches!(pod.state, State::PullFailing | State::Unschedulable)) > 0;
            let reason = if is_stuck { "ProgressDeadlineExceeded" } else { "NewReplicaSetAvailable" };
            let since = if workload.revised_at > 0 {
                workload.revised_at
            } else {
                pods.first().map_or(0, |pod| pod.created_at)
            };
            status["conditions"] = json!([condition("Progressing", !is_stuck, reason, since)]);
            fields["metadata"]["annotations"] = json!({"deployment.kubernetes.io/revision": revision.to_string()});
            "Deployment"
        }
    };
    objects.put([kind, namespace, name], if is_release { app.manager } else { CONTROLLERS }, fields);
    objects.put([kind, namespace, name], CONTROLLERS, json!({"status": status}));
    if kind != "Deployment" {
        return;
    }
    objects.delete(["ReplicaSet", namespace, &workload.replica_set(revision - REVISIONS_KEPT)]);
    for revision in (revision - 1..=revision).filter(|own| before.iter().chain(pods).any(|pod| pod.revision == *own)) {
        let replicas = count(&|pod| pod.revision == revision);
        let ready = count(&|pod| pod.revision == revision && pod.state == State::Running);
        let mut metadata = owned_by(objects, app, kind, name);
        metadata["annotations"] = json!({"deployment.kubernetes.io/revision": revision.to_string()});
        let status = json!({"replicas": replicas, "readyReplicas": ready, "availableReplicas": ready});
        let fields = json!({"metadata": metadata, "spec": spec(replicas, revision), "status": status});
        objects.put(["ReplicaSet", namespace, &workload.replica_set(revision)], CONTROLLERS, fields);
    }
    if is_release || before.len() != desired {
        let message = format!("Scaled replica set {} to {desired}", workload.replica_set(revision));
        objects.event([kind, namespace, name], ["Normal", "ScalingReplicaSet", "deployment-controller"], &message);
    }
    if shape == Shape::Web {
        let cpu = |key: &str, percent| json!([{"type": "Resource", "resource": {"name": "cpu", key: {"averageUtilization": percent}}}]);
        let target = json!({"apiVersion": "apps/v1", "kind": kind, "name": name});
        let spec = json!({"scaleTargetRef": target, "minReplicas": 1, "maxReplicas": workload.peak + 1, "metrics": cpu("target", 70)});
        let status = json!({"currentReplicas": desired, "desiredReplicas": desired, "currentMetrics": cpu("current", 58 + desired)});
        objects.put(["HorizontalPodAutoscaler", namespace, name], CONTROLLERS, json!({"spec": spec, "status": status}));
        let status = json!({"currentHealthy": ready, "desiredHealthy": 1, "expectedPods": desired, "disruptionsAllowed": ready.saturating_sub(1)});
        let budget = json!({"spec": {"minAvailable": 1, "selector": selector}, "status": status});
        objects.put(["PodDisruptionBudget", namespace, name], CONTROLLERS, budget);
    }
}

fn cron_job(objects: &mut Objects, workload: &Workload, hours: i64, before: &[Pod]) {
    let (app, job) = (workload.app, json!({"template": template(workload, workload.revision)}));
    let last_run = workload.pods.last().map(|pod| format_seconds(pod.created_at));
    let last_success =
        workload.pods.iter().rfind(|pod| pod.state == State::Succeeded).map(|pod| format_seconds(pod.since));
    let schedule = if hours == 24 { "0 0 * * *".into() } else { format!("0 */{hours} * * *") };
    let fields = json!({
        "spec": {"schedule": schedule, "concurrencyPolicy": "Forbid", "jobTemplate": {"spec": job}},
        "status": {"lastScheduleTime": last_run, "lastSuccessfulTime": last_success},
    });
    objects.put(
        ["CronJob", app.namespace, app.name],
        if before.is_empty() { app.manager } else { CONTROLLERS },
        fields,
    );
    for pod in workload.pods.iter().filter(|pod| !before.contains(pod)) {
        let ended = |ty, reason| json!([condition(ty, true, reason, pod.since)]);
        let mut status = match pod.state {
            State::Succeeded => {
                json!({"succeeded": 1, "completionTime": format_seconds(pod.since), "conditions": ended("Complete", "CompletionsReached")})
            }
            State::Failed => json!({"failed": 1, "conditions": ended("Failed", "BackoffLimitExceeded")}),
            _ => json!({"active": 1}),
        };
        status["startTime"] = format_seconds(pod.created_at).into();
        let fields = json!({"metadata": owned_by(objects, app, "CronJob", app.name), "spec": job, "status": status});
        objects.put(["Job", app.namespace, &pod.owner], CONTROLLERS, fields);
    }
}

fn pod(objects: &mut Objects, workload: &Workload, pod: &Pod, nodes: &[Node]) {
    let (app, key, since) = (workload.app, ["Pod", workload.app.namespace, &pod.name], format_seconds(pod.since));
    let (image, mut spec) = (image(workload, pod.revision), template(workload, pod.revision)["spec"].take());
    let owner = match app.shape {
        Shape::Web | Shape::Service => "ReplicaSet",
        Shape::Daemon => "DaemonSet",
        Shape::Cron(_) => "Job",
        Shape::Stateful => {
            spec["volumes"] =
                json!([{"name": "data", "persistentVolumeClaim": {"claimName": format!("data-{}", pod.name)}}]);
            "StatefulSet"
        }
    };
    let metadata = owned_by(objects, app, owner, &pod.owner);
    let Some(node) = pod.node else {
        let message = format!("0/{0} nodes are available: {0} Insufficient memory.", nodes.len());
        let mut unschedulable = condition("PodScheduled", false, "Unschedulable", pod.since);
        unschedulable["message"] = message.as_str().into();
        let status = json!({"phase": "Pending", "qosClass": "Burstable", "conditions": [unschedulable]});
        objects.put(key, "kube-scheduler", json!({"metadata": metadata, "spec": spec, "status": status}));
        return objects.event(key, ["Warning", "FailedScheduling", "default-scheduler"], &message);
    };
    let waiting = |reason| json!({"waiting": {"reason": reason}});
    let ended = |reason, code| json!({"terminated": {"reason": reason, "exitCode": code, "finishedAt": since}});
    let (phase, state) = match pod.state {
        State::Unschedulable | State::Creating => ("Pending", waiting("ContainerCreating")),
        State::PullFailing => ("Pending", waiting("ImagePullBackOff")),
        State::Running => ("Running", json!({"running": {"startedAt": since}})),
        State::Crashing => ("Running", waiting("CrashLoopBackOff")),
        State::Succeeded => ("Succeeded", ended("Completed", 0)),
        State::Failed => ("Failed", ended("Error", 1)),
    };
    let (last_state, warning) = match pod.state {
        State::Crashing => (ended("Error", 1), Some(("BackOff", "Back-off restarting failed container".into()))),
        State::PullFailing => (json!({}), Some(("Failed", format!("Failed to pull image {image:?}: not found")))),
        _ if pod.restarts > 0 => (ended("OOMKilled", 137), Some(("OOMKilling", "Memory cgroup out of memory".into()))),
        _ => (json!({}), None),
    };
    let is_ready = pod.state == State::Running;
    spec["nodeName"] = nodes[node].name.as_str().into();
    let status = json!({
        "phase": phase, "qosClass": "Burstable", "startTime": format_seconds(pod.created_at),
        "podIP": format!("10.244.{node}.{}", 2 + digest64(pod.name.as_bytes()).rem_euclid(250)),
        "conditions": [condition("Ready", is_ready, if is_ready { "" } else { "ContainersNotReady" }, pod.since)],
        "containerStatuses": [
            {"name": app.name, "image": image, "ready": is_ready, "restartCount": pod.restarts, "state": state, "lastState": last_state},
        ],
    });
    objects.put(key, "kubelet", json!({"metadata": metadata, "spec": spec, "status": status}));
    if let Some((reason, message)) = warning {
        objects.event(key, ["Warning", reason, "kubelet"], &message);
    }
}
