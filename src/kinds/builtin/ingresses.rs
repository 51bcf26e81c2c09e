//! Ingresses, with their hosts and the services behind them.

use crate::kinds::fields::{balancer_addresses, distinct, filled};
use crate::kinds::{Column, Declaration, Kind};
use crate::model::Type::{Bool, List, Text};
use crate::model::{Json, Value};

pub fn kind() -> Kind {
    Declaration {
        api_version: "networking.k8s.io/v1",
        kind: "Ingress",
        plural: "ingresses",
        short_names: &["ing"],
        namespaced: true,
        help: "Ingresses, with their hosts and the services behind them",
    }
    .with(|layout| {
        layout
            .computed(
                Column::new("ingress_class", Text, "Its class, from its spec or the older annotation").brief(),
                |ingress| {
                    let annotation = &ingress["metadata"]["annotations"]["kubernetes.io/ingress.class"];
                    filled(&ingress["spec"]["ingressClassName"]).or(filled(annotation)).into()
                },
            )
            .computed(
                Column::new("hosts", List, "The hosts of its rules; `*` for a rule with none").brief(),
                |ingress| {
                    distinct(ingress["spec"]["rules"].items().iter().map(|rule| filled(&rule["host"]).unwrap_or("*")))
                },
            )
            .computed(Column::new("addresses", List, "Its load balancer's addresses").brief(), |ingress| {
                distinct(balancer_addresses(ingress))
            })
            .computed(Column::new("tls", Bool, "Whether it terminates TLS").brief(), |ingress| {
                (!ingress["spec"]["tls"].items().is_empty()).into()
            })
            .computed(Column::new("tls_secrets", List, "The secrets that hold its certificates"), |ingress| {
                distinct(ingress["spec"]["tls"].items().iter().filter_map(|tls| filled(&tls["secretName"])))
            })
            .computed(Column::new("services", List, "The services that it routes to").wide(), services)
    })
}

fn services(ingress: &Json) -> Value {
    let spec = &ingress["spec"];
    let paths = spec["rules"].items().iter().flat_map(|rule| rule["http"]["paths"].items());
    let backends = paths.map(|path| &path["backend"]).chain([&spec["defaultBackend"]]);
    distinct(backends.filter_map(|backend| filled(&backend["service"]["name"])))
}
