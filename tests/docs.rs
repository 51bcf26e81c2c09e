//! The links between the Markdown files. `tests/it/docs.rs` runs their examples.

#![allow(clippy::unwrap_used)]

#[path = "it/docs/pages.rs"]
mod pages;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use pulldown_cmark::{Event, Tag, TagEnd};

fn links<'a>(page: &'a [Event]) -> impl Iterator<Item = &'a str> {
    page.iter().filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(&**dest_url),
        _ => None,
    })
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &[Event]) -> BTreeSet<String> {
    let (mut anchors, mut text) = (BTreeSet::new(), String::new());
    for event in page {
        match event {
            Event::Start(Tag::Heading { .. }) => text.clear(),
            Event::Text(part) | Event::Code(part) => text.push_str(part),
            Event::End(TagEnd::Heading(_)) => {
                let kept = text.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
                anchors.insert(kept.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn every_link_leads_somewhere() {
    let pages = pages::pages();
    let anchors: BTreeMap<PathBuf, _> =
        pages.iter().map(|(path, page)| (path.canonicalize().unwrap(), anchors(page))).collect();
    let mut broken = Vec::new();
    for (path, page) in &pages {
        for link in links(page).filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor = |target| anchors.get(&target).is_some_and(|own| own.contains(anchor));
            if !target.canonicalize().is_ok_and(|target| anchor.is_empty() || has_anchor(target)) {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_links_to_every_page() {
    let pages = pages::pages();
    let (readme, content) = pages.iter().find(|(path, _)| path.ends_with("README.md")).unwrap();
    let linked: BTreeSet<PathBuf> = links(content).map(|link| readme.with_file_name(link)).collect();
    let manual = pages.iter().map(|(path, _)| path).filter(|path| path.parent() != readme.parent());
    let unlisted: Vec<_> = manual.filter(|path| !linked.contains(*path)).collect();
    assert!(unlisted.is_empty(), "{unlisted:#?}");
}
