//! What one cluster's resource has beyond any declaration. It is stored, so that readers and replay need no cluster.

use serde::{Deserialize, Serialize};

use super::extra::{self, Recipe};
use super::{Kind, Origin, Table, builtin};
use crate::model::Resource;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Definition {
    pub resource: Resource,
    /// Whether a CRD was seen to define it. Only then does the absence of a CRD prove that it is gone.
    pub has_crd: bool,
    pub configured: Vec<Recipe>,
    /// The printer columns of its CRD.
    pub printed: Vec<Recipe>,
    /// Why printer columns are lacking.
    pub notes: Vec<String>,
}

impl Definition {
    pub fn of(resource: Resource) -> Definition {
        Definition { resource, ..Definition::default() }
    }

    /// The kind that projects this cluster's objects.
    pub fn kind(&self) -> Kind {
        let mut kind = self.bare_kind();
        for recipe in self.recipes(&kind.layout.table) {
            if let Ok(path) = recipe.source.path() {
                extra::add(&mut kind.extras, &kind.layout.table, &recipe);
                kind.extractors.extend(kind.extras.last().cloned().zip(Some(path)));
            }
        }
        kind
    }

    pub(super) fn bare_kind(&self) -> Kind {
        let name = self.resource.name();
        let declared = builtin::all().iter().find(|kind| *kind.name == name);
        declared.cloned().unwrap_or_else(|| Kind::custom(self.resource.clone()))
    }

    /// Every column, under a safe name of its own. A printer column gives way to a declared or configured one.
    pub(super) fn recipes(&self, table: &Table) -> Vec<Recipe> {
        let mut recipes: Vec<Recipe> = Vec::new();
        for recipe in self.configured.iter().chain(&self.printed).filter(|recipe| extra::is_safe_name(&recipe.name)) {
            let is_taken = |name: &str| extra::is_declared(table, name) || recipes.iter().any(|own| own.name == name);
            recipes.push(Recipe { name: extra::free_name(&recipe.name, is_taken), ..recipe.clone() });
        }
        recipes
    }

    /// Whether both give any object the same row.
    pub fn projects_like(&self, other: &Definition) -> bool {
        let kind = self.bare_kind();
        let essence = |definition: &Definition| {
            let recipes = definition.recipes(&kind.layout.table).into_iter();
            recipes.map(|recipe| (recipe.key(), recipe.source)).collect::<Vec<_>>()
        };
        essence(self) == essence(other)
    }

    /// Whether a declaration says all that it does.
    pub fn is_redundant(&self) -> bool {
        self.configured.is_empty() && self.bare_kind().origin == Origin::Builtin
    }
}
