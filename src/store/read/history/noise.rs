//! What changes all the time without anybody having asked for it.

use crate::kinds::Kind;

const KINDS: [&str; 5] =
    ["events", "events.events.k8s.io", "leases.coordination.k8s.io", "endpoints", "endpointslices.discovery.k8s.io"];

/// JSON pointers. All that lies under one is noise too.
const FIELDS: [&str; 8] = [
    "/status",
    "/metadata/generation",
    "/spec/renewTime",
    "/metadata/annotations/autoscaling.alpha.kubernetes.io~1conditions",
    "/metadata/annotations/autoscaling.alpha.kubernetes.io~1current-metrics",
    "/metadata/annotations/cluster-autoscaler.kubernetes.io~1last-updated",
    "/metadata/annotations/control-plane.alpha.kubernetes.io~1leader",
    "/metadata/annotations/endpoints.kubernetes.io~1last-change-trigger-time",
];

pub fn is_noisy_kind(kind: &Kind) -> bool {
    KINDS.contains(&&*kind.name)
}

pub(super) fn is_noisy_field(path: &str) -> bool {
    FIELDS.iter().filter_map(|field| path.strip_prefix(field)).any(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The condition that a log entry is about more than the status. It spares unpacking the bodies of most entries.
pub(super) fn is_beyond_status(entry: &str) -> String {
    format!(r#"({entry}.op <> 'modified' OR replace({entry}.diff, '{{"path":"/status/', '') LIKE '%{{"path":"%')"#)
}
