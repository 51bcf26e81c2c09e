//! The clusters, namespaces and time that a request is about.

use super::{Field, Filter, Invalid, Params, selector};
use crate::model::time::{self, Millis};

/// An empty list means all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub clusters: Vec<String>,
    /// A filter of [`Field::ClusterLabel`]s, which narrows the clusters further. Their present labels count.
    pub cluster_selector: Option<Filter>,
    pub namespaces: Vec<String>,
    /// A past time.
    pub at: Option<Millis>,
}

impl Selection {
    pub fn parse(params: &mut Params, now: Millis) -> Result<Selection, Invalid> {
        let at = params.one("at")?.map(|text| time::parse_typed(&text, now).map_err(|cause| Invalid::new("at", cause)));
        Ok(Selection { at: at.transpose()?, ..Selection::parse_present(params)? })
    }

    /// For a question that has no `at`.
    pub fn parse_present(params: &mut Params) -> Result<Selection, Invalid> {
        let clusters = Selection::parse_clusters(params)?;
        Ok(Selection { namespaces: params.list("namespace"), ..clusters })
    }

    /// For a question about whole clusters.
    pub fn parse_clusters(params: &mut Params) -> Result<Selection, Invalid> {
        let clusters = params.list("cluster");
        let selector = selector::parse(&params.joined("clusterSelector"), Field::ClusterLabel)
            .map_err(|cause| Invalid::new("clusterSelector", cause))?;
        let cluster_selector = (selector != Filter::EVERYTHING).then_some(selector);
        Ok(Selection { clusters, cluster_selector, ..Selection::default() })
    }

    pub fn has_all_clusters(&self) -> bool {
        self.clusters.is_empty() && self.cluster_selector.is_none()
    }
}
