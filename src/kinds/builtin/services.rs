//! Services, with their addresses and ports.

use crate::kinds::common::string_map;
use crate::kinds::fields::{balancer_addresses, count, distinct, filled};
use crate::kinds::{Column, Declaration, Kind, Tally};
use crate::model::Type::{Int, Json as JsonType, List, Text};
use crate::model::{Json, Value};

pub fn kind() -> Kind {
    Declaration {
        api_version: "v1",
        kind: "Service",
        plural: "services",
        short_names: &["svc"],
        namespaced: true,
        help: "Services, with their addresses and ports",
    }
    .with(|layout| {
        layout
            .field_or(
                Column::new("type", Text, "ClusterIP, NodePort, LoadBalancer or ExternalName").brief(),
                "spec/type",
                "ClusterIP",
            )
            .field(
                Column::new("cluster_ip", Text, "Its address in the cluster; `None` if it is headless").brief(),
                "spec/clusterIP",
            )
            .computed(
                Column::new("external_addresses", List, "Its load balancer's addresses, external IPs or external name")
                    .brief(),
                external_addresses,
            )
            .computed(
                Column::new("ports", List, "Its ports as kubectl shows them, such as `80:30080/TCP`").brief(),
                |service| Value::list(service["spec"]["ports"].items().iter().map(port)),
            )
            .computed(Column::new("node_ports", Int, "How many node ports it takes, as quotas count them"), |service| {
                node_ports(&service["spec"]).into()
            })
            .computed(
                Column::new("selector", JsonType, "The labels of its pods; null if it selects none").wide(),
                |service| {
                    let selector = &service["spec"]["selector"];
                    if selector.fields().is_empty() { Value::Null } else { string_map(selector) }
                },
            )
            .tally(Tally { name: "services_by_type", by: &["namespace", "type"], sums: &["node_ports"] })
    })
}

fn external_addresses(service: &Json) -> Value {
    let spec = &service["spec"];
    let declared = spec["externalIPs"].items().iter().chain([&spec["externalName"]]);
    distinct(balancer_addresses(service).chain(declared.filter_map(filled)))
}

fn port(port: &Json) -> String {
    let (number, protocol) = (count(&port["port"]), filled(&port["protocol"]).unwrap_or("TCP"));
    match count(&port["nodePort"]) {
        0 => format!("{number}/{protocol}"),
        node_port => format!("{number}:{node_port}/{protocol}"),
    }
}

fn node_ports(spec: &Json) -> usize {
    let ports = spec["ports"].items();
    match (spec["type"].text(), &spec["allocateLoadBalancerNodePorts"]) {
        (Some("LoadBalancer"), Json::Bool(false)) => ports.iter().filter(|port| count(&port["nodePort"]) != 0).count(),
        (Some("LoadBalancer" | "NodePort"), _) => ports.len(),
        _ => 0,
    }
}
