//! Reads one consistent list, page by page, handing on each item as it arrives.

use std::sync::atomic::Ordering::Relaxed;

use http::StatusCode;

use super::client::{JSON, Response};
use super::parse::{ListMeta, ListParser};
use super::target::with_type;
use super::{Cluster, Error, Sink, Target};
use crate::model::stream::Arrival;

const METADATA_ONLY: &str = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json";
const MAX_RESTARTS: u32 = 3;

impl Cluster {
    /// Sends every object of the target to the sink, with no signals, and returns the list's version.
    ///
    /// If the snapshot expires between pages the list starts again, so the sink may see an object twice.
    pub async fn list(&self, target: &Target, sink: &mut impl Sink) -> Result<String, Error> {
        let mut restarts = 0;
        loop {
            let first_page = self.open_page(target, "", self.first_page_size(target)).await?;
            match self.read_pages(target, first_page, Arrival::Listed, sink).await {
                Err(error) if error.is(StatusCode::GONE) && restarts < MAX_RESTARTS => restarts += 1,
                result => return result,
            }
        }
    }

    /// Notes whether the server streams lists, which it does from Kubernetes 1.33.
    pub(super) async fn learn_version(&self) {
        let version = self.get("/version").await.ok().flatten().unwrap_or_default();
        let minor = version["minor"].as_str().and_then(|minor| minor.trim_end_matches('+').parse::<u32>().ok());
        self.streams_lists.store(minor >= Some(33), Relaxed);
    }

    pub(super) fn first_page_size(&self, target: &Target) -> u32 {
        let is_streamed = self.streams_lists.load(Relaxed) && !target.is_uncached();
        if is_streamed { self.tuning.streamed_page_size } else { self.tuning.page_size }
    }

    /// Naming no `resourceVersion` is what makes the list consistent.
    pub(super) async fn open_page(&self, target: &Target, token: &str, size: u32) -> Result<Response, Error> {
        let limit = size.to_string();
        let mut parameters = vec![("limit", limit.as_str())];
        parameters.extend((!token.is_empty()).then_some(("continue", token)));
        self.open(&target.url(&parameters), JSON, self.tuning.list_silence).await
    }

    pub(super) async fn read_pages(
        &self,
        target: &Target,
        mut page: Response,
        arrival: Arrival,
        sink: &mut impl Sink,
    ) -> Result<String, Error> {
        let (api_version, kind) = (target.resource.api_version(), &target.resource.kind);
        loop {
            let mut parser = ListParser::default();
            while !parser.has_ended() {
                parser.push(page.chunk().await?.as_deref());
                while let Some(item) = parser.next_item()? {
                    sink.object(arrival, with_type(item, &api_version, kind)).await;
                }
            }
            let ListMeta { version, next_page } = parser.finish()?;
            if next_page.is_empty() {
                return Ok(version);
            }
            page = self.open_page(target, &next_page, self.tuning.page_size).await?;
        }
    }

    /// The version that the cluster has reached, by a consistent read.
    pub(super) async fn current_version(&self, target: &Target) -> Result<String, Error> {
        self.version_of(&target.url(&[("limit", "1")])).await
    }

    pub(super) async fn version_of(&self, url: &str) -> Result<String, Error> {
        let mut page = self.open(url, METADATA_ONLY, self.tuning.request_silence).await?;
        let mut parser = ListParser::default();
        while !parser.has_ended() {
            parser.push(page.chunk().await?.as_deref());
            while parser.next_item()?.is_some() {}
        }
        Ok(parser.finish()?.version)
    }
}
