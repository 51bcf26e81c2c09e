//! Finding a kind by any of its names.

use std::sync::Arc;

use super::{Kind, builtin};

pub struct Catalog {
    kinds: Vec<Arc<Kind>>,
}

impl Catalog {
    pub fn builtin() -> Catalog {
        Catalog { kinds: builtin::all().iter().cloned().map(Arc::new).collect() }
    }

    pub fn kinds(&self) -> &[Arc<Kind>] {
        &self.kinds
    }

    /// The kind with this plural, singular or short name, with or without its group.
    pub fn find(&self, name: &str) -> Option<&Arc<Kind>> {
        let exact = self.kinds.iter().find(|kind| *kind.name == *name);
        exact.or_else(|| self.kinds.iter().find(|kind| kind.resource.answers_to(name)))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.kinds.iter().map(|kind| &*kind.name)
    }
}
