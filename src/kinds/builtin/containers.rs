//! The part of pods that has a row for each container.

use crate::kinds::column::amount;
use crate::kinds::common::indexed_text;
use crate::kinds::fields::filled;
use crate::kinds::image::{Image, running_digest};
use crate::kinds::pod_resources::{Bound, declared, named};
use crate::kinds::pod_spec::{Container, containers, last_termination, termination_reason};
use crate::kinds::pod_status::idle_reason;
use crate::kinds::{Column, Part, Tally};
use crate::model::Type::{Bool, Bytes, Int, Millis, Text};
use crate::model::{Json, Value};

pub fn part() -> Part {
    Part::new(
        "containers",
        "The containers of each pod",
        Column::new("pod", Text, "The pod's name").brief(),
        [
            Column::new("name", Text, "The container's name").brief(),
            Column::new("role", Text, "`app`, `init`, `sidecar` or `ephemeral`").brief(),
            Column::new("image", Text, "Its image, as the pod spells it").brief(),
            Column::new("image_registry", Text, "The image's registry; `docker.io` by default"),
            Column::new("image_repository", Text, "The image's repository, such as `library/nginx`"),
            Column::new("image_tag", Text, "The image's tag; `latest` with no tag and no digest"),
            Column::new("image_digest", Text, "The digest that the pod pins the image to"),
            Column::new("cpu_request_millis", Millis, "The CPU request in its spec").wide(),
            Column::new("memory_request_bytes", Bytes, "The memory request in its spec").wide(),
            Column::new("cpu_limit_millis", Millis, "The CPU limit in its spec"),
            Column::new("memory_limit_bytes", Bytes, "The memory limit in its spec"),
            Column::new("ready", Bool, "Whether it is ready").brief().unversioned(),
            Column::new("restarts", Int, "How often it has restarted").brief().unversioned(),
            Column::new("state", Text, "`running`, or why it waits or has ended").brief().unversioned(),
            Column::new("last_termination_reason", Text, "Why it last ended, such as OOMKilled").unversioned(),
            Column::new("last_exit_code", Int, "The code that it last ended with").unversioned(),
            Column::new("running_digest", Text, "The digest of the image that its node pulled").unversioned(),
        ],
        |pod| containers(pod).iter().map(row).collect(),
    )
    .tally(Tally {
        name: "containers_by_image",
        by: &["namespace", "image", "image_registry", "image_repository", "image_tag"],
        sums: &[],
    })
}

fn row(container: &Container) -> [Value; 17] {
    let Container { role, spec, status } = *container;
    let reference = filled(&spec["image"]);
    let [registry, repository, tag, digest] = reference.map(image).unwrap_or_default();
    // A malformed quantity is null here, and reported as a problem of the pod's totals.
    let resource =
        |bound, name, ty| declared(spec, bound, &named(name)).and_then(|found| amount(found, ty)).unwrap_or_default();
    let ended = last_termination(status);
    [
        indexed_text(spec["name"].text()),
        role.name().into(),
        reference.into(),
        registry,
        repository,
        tag,
        digest,
        resource(Bound::Request, "cpu", Millis),
        resource(Bound::Request, "memory", Bytes),
        resource(Bound::Limit, "cpu", Millis),
        resource(Bound::Limit, "memory", Bytes),
        status.get("ready").map(Json::is_true).into(),
        status["restartCount"].int().into(),
        state(status),
        termination_reason(ended).as_deref().into(),
        ended["exitCode"].int().into(),
        status["imageID"].text().and_then(running_digest).into(),
    ]
}

fn image(reference: &str) -> [Value; 4] {
    let Image { registry, repository, tag, digest } = Image::parse(reference);
    [Some(registry), Some(&*repository), tag, digest].map(Value::from)
}

fn state(status: &Json) -> Value {
    let state = &status["state"];
    let bare = || ["running", "waiting"].into_iter().find(|word| !state[word].is_null());
    idle_reason(status).as_deref().or_else(bare).into()
}
