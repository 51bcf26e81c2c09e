//! Finding a kind by any of its names.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Definition, Kind, Origin, builtin, extra};

/// However many clusters differ on a kind, it has at most this many columns beyond the declared ones.
const MAX_EXTRAS: usize = 128;

/// The built-in kinds, and then the others by name.
pub struct Catalog {
    kinds: Vec<Arc<Kind>>,
}

impl Catalog {
    pub fn builtin() -> Catalog {
        Catalog::with(BTreeMap::new())
    }

    /// The kinds of one cluster, for projecting its objects.
    pub fn of_cluster(definitions: &[Definition]) -> Catalog {
        Catalog::with(definitions.iter().map(|definition| (definition.resource.name(), definition.kind())).collect())
    }

    /// The kinds of many clusters, for reading. Each has the columns of all its definitions; the first wins a name.
    pub fn merged(definitions: &[Definition]) -> Catalog {
        let mut kinds = BTreeMap::new();
        for definition in definitions {
            let kind = kinds.entry(definition.resource.name()).or_insert_with(|| definition.bare_kind());
            kind.resource.namespaced |= kind.origin == Origin::Custom && definition.resource.namespaced;
            for recipe in definition.recipes(&kind.layout.table) {
                extra::add(&mut kind.extras, &kind.layout.table, &recipe);
            }
            kind.extras.truncate(MAX_EXTRAS);
            kind.notes.extend(definition.notes.iter().cloned());
        }
        Catalog::with(kinds)
    }

    fn with(mut defined: BTreeMap<String, Kind>) -> Catalog {
        let declared = builtin::all().iter().map(|kind| defined.remove(&*kind.name).unwrap_or_else(|| kind.clone()));
        let declared: Vec<Kind> = declared.collect();
        Catalog { kinds: declared.into_iter().chain(defined.into_values()).map(Arc::new).collect() }
    }

    pub fn kinds(&self) -> &[Arc<Kind>] {
        &self.kinds
    }

    /// The kind that the store knows by this name.
    pub fn get(&self, name: &str) -> Option<&Arc<Kind>> {
        self.kinds.iter().find(|kind| *kind.name == *name)
    }

    /// The kind with this plural, singular or short name, with or without its group.
    pub fn find(&self, name: &str) -> Option<&Arc<Kind>> {
        self.get(name).or_else(|| self.kinds.iter().find(|kind| kind.resource.answers_to(name)))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.kinds.iter().map(|kind| &*kind.name)
    }
}
