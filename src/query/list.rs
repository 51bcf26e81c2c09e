//! A request for a page of one kind.

use std::sync::Arc;

use super::{
    Cursor, Extent, Field, Filter, Invalid, Params, Relation, Selection, conditions, digest, relation, selector,
};
use crate::kinds::Kind;
use crate::model::time::Millis;
use crate::model::{Type, Value};

pub(super) const DEFAULT_LIMIT: usize = 50;
pub const MAX_LIMIT: usize = 1000;
pub const MAX_PAGE: usize = 1_000_000;
const MAX_SORT_KEYS: usize = 8;
const MAX_FACETS: usize = 8;
const MAX_FIELDS: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct SortKey {
    pub field: Field,
    pub descending: bool,
}

impl SortKey {
    /// An element of `sort` as a field's name, and whether it is descending.
    pub fn split(key: &str) -> (&str, bool) {
        (key.strip_prefix(['-', '+']).unwrap_or(key), key.starts_with('-'))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    Offset(usize),
    /// The values of the sort keys, and then the cluster's id, of the row before the page.
    After(Vec<Value>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    Fields(Vec<Field>),
    Objects,
}

#[derive(Clone)]
pub struct ListQuery {
    pub kind: Arc<Kind>,
    pub selection: Selection,
    pub filter: Filter,
    /// A query that has any needs a snapshot from `Store::snapshot_for`.
    pub relations: Vec<Relation>,
    /// Missing values come last. See [`ListQuery::order`] for ties.
    pub sort: Vec<SortKey>,
    /// Puts missing values first, where the first key is a time.
    pub missing_first: bool,
    pub start: Start,
    /// What the page before this one had seen.
    pub extent: Extent,
    pub limit: usize,
    /// Whether a page of large objects may end before its limit, as it may when the reader follows its cursor.
    pub may_end_early: bool,
    pub output: Output,
    pub facets: Vec<Field>,
    /// What relative times count from.
    now: Millis,
    /// The digest of the walk as it was asked for, once its relations have become filters.
    walk: Option<u64>,
}

impl ListQuery {
    /// The first page of all objects of a kind, newest first.
    pub fn new(kind: &Arc<Kind>, selection: Selection) -> ListQuery {
        ListQuery {
            kind: kind.clone(),
            selection,
            filter: Filter::EVERYTHING,
            relations: Vec::new(),
            sort: vec![SortKey { field: Field::CREATED_AT, descending: true }],
            missing_first: false,
            start: Start::Offset(0),
            extent: Extent::default(),
            limit: DEFAULT_LIMIT,
            may_end_early: false,
            output: Output::Fields(Field::all(kind).collect()),
            facets: Vec::new(),
            now: 0,
            walk: None,
        }
    }

    /// Takes the parameters of `/v1/resources/{kind}`.
    pub fn parse(kind: &Arc<Kind>, params: &mut Params, now: Millis) -> Result<ListQuery, Invalid> {
        let cursor = params.one("cursor")?.map(|text| Cursor::decode(&text)).transpose()?;
        let now = cursor.as_ref().map_or(now, |cursor| cursor.now);
        let mut query = ListQuery { now, ..ListQuery::new(kind, Selection::parse(params, now)?) };
        query.filter = parse_filter(kind, params, now)?;
        query.relations = relation::parse_joined(kind, params)?;
        let sort = at_most(MAX_SORT_KEYS, params, "sort")?;
        if !sort.is_empty() {
            query.sort = sort.iter().map(|key| parse_sort_key(kind, key)).collect::<Result<_, _>>()?;
        }
        query.limit = params.number("limit", 0..=MAX_LIMIT)?.unwrap_or(DEFAULT_LIMIT);
        query.extent = cursor.as_ref().map(|cursor| cursor.extent).unwrap_or_default();
        query.may_end_early = !params.has("page");
        query.start = match (cursor, params.number("page", 1..=MAX_PAGE)?) {
            (Some(_), Some(_)) => {
                return Err(Invalid::new("page", "it cannot be combined with a cursor; give one of them"));
            }
            (Some(cursor), None) => query.resume(cursor)?,
            (None, page) => Start::Offset((page.unwrap_or(1) - 1) * query.limit),
        };
        query.output = parse_output(kind, params)?;
        query.facets = parse_fields(kind, MAX_FACETS, params, "facets")?;
        Ok(query)
    }

    /// Takes the parameters that a watch shares with a list: which objects, and in what form.
    pub fn parse_watched(kind: &Arc<Kind>, params: &mut Params, now: Millis) -> Result<ListQuery, Invalid> {
        let query = ListQuery::new(kind, Selection::parse_present(params)?);
        Ok(ListQuery { filter: parse_filter(kind, params, now)?, output: parse_output(kind, params)?, ..query })
    }

    /// The sort keys, followed by those that break their ties within a cluster: namespace and name.
    ///
    /// Those go upwards, as rows mostly lie, which keeps a sort with many ties cheap. After a last key of
    /// `-created_at`, `-namespace` or `-name` they go downwards, as an index that is read backwards gives them.
    pub fn order(&self) -> Vec<SortKey> {
        let descending = self.sort.last().is_some_and(|key| {
            key.descending && [Field::CREATED_AT, Field::NAMESPACE, Field::NAME].contains(&key.field)
        });
        let ties =
            [Field::NAMESPACE, Field::NAME].into_iter().filter(|field| self.sort.iter().all(|key| key.field != *field));
        self.sort.iter().cloned().chain(ties.map(|field| SortKey { field, descending })).collect()
    }

    /// The same query with `filters` in place of its relations. Its cursors stay valid when those filters change.
    pub fn resolved(&self, mut filters: Vec<Filter>) -> ListQuery {
        filters.push(self.filter.clone());
        ListQuery {
            filter: Filter::All(filters),
            relations: Vec::new(),
            walk: Some(self.walk_digest()),
            ..self.clone()
        }
    }

    /// The cursor of the page that follows the row with these values; see [`Start::After`].
    pub fn cursor_after(&self, after: Vec<Value>, extent: Extent) -> Cursor {
        Cursor { query: self.walk_digest(), now: self.now, after, extent }
    }

    /// Differs between queries that can have different answers from the same data.
    pub fn digest(&self) -> u64 {
        digest((self.walk_digest(), &self.start, self.limit, self.may_end_early, &self.output, &self.facets))
    }

    fn walk_digest(&self) -> u64 {
        let parts = (&self.kind.name, &self.selection, &self.filter, &self.relations, &self.sort, self.missing_first);
        self.walk.unwrap_or_else(|| digest(parts))
    }

    fn resume(&self, cursor: Cursor) -> Result<Start, Invalid> {
        let types: Vec<Type> = self.order().iter().map(|key| key.field.ty()).chain([Type::Int]).collect();
        let fits = |(value, ty): (&Value, &Type)| match value {
            Value::Null => true,
            Value::Text(_) => ty.is_text(),
            Value::Real(_) => *ty == Type::Real,
            Value::Int(_) => !ty.is_text(),
            Value::Blob(_) => false,
        };
        if cursor.query == self.walk_digest()
            && cursor.after.len() == types.len()
            && cursor.after.iter().zip(&types).all(fits)
        {
            return Ok(Start::After(cursor.after));
        }
        Err(Invalid::new(
            "cursor",
            "it belongs to another query; repeat the first page's filters and sort, or leave it out",
        ))
    }
}

fn parse_filter(kind: &Kind, params: &mut Params, now: Millis) -> Result<Filter, Invalid> {
    let labels = selector::parse(&params.joined("labelSelector"), Field::Label)
        .map_err(|cause| Invalid::new("labelSelector", cause))?;
    let search = params.one("search")?.map(|text| {
        let contains = |field| Filter::Contains { field, text: text.clone(), ignore_case: true };
        Filter::Any(vec![contains(Field::NAME), contains(Field::Column("display_name", Type::Text))])
    });
    search.iter().try_for_each(|search| search.check_sought("search"))?;
    let filters = [labels, conditions::parse(&params.joined("where"), kind, now)?];
    Ok(Filter::All(filters.into_iter().chain(search).chain(relation::parse_stated(kind, params)?).collect()))
}

fn parse_output(kind: &Kind, params: &mut Params) -> Result<Output, Invalid> {
    let wants_objects = params.choice("view", &[("row", false), ("object", true)])?.unwrap_or(false);
    let fields = parse_fields(kind, MAX_FIELDS, params, "fields")?;
    match (wants_objects, fields.is_empty()) {
        (true, true) => Ok(Output::Objects),
        (true, false) => Err(Invalid::new("fields", "it is for view=row, not view=object")),
        (false, true) => Ok(Output::Fields(Field::all(kind).collect())),
        (false, false) => Ok(Output::Fields(fields)),
    }
}

fn parse_sort_key(kind: &Kind, key: &str) -> Result<SortKey, Invalid> {
    let (name, descending) = SortKey::split(key);
    Ok(SortKey { field: Field::find(kind, name, "sort")?, descending })
}

fn parse_fields(kind: &Kind, most: usize, params: &mut Params, name: &'static str) -> Result<Vec<Field>, Invalid> {
    let mut fields = Vec::new();
    for field in at_most(most, params, name)? {
        let field = Field::find(kind, &field, name)?;
        if !fields.contains(&field) {
            fields.push(field);
        }
    }
    Ok(fields)
}

fn at_most(most: usize, params: &mut Params, name: &'static str) -> Result<Vec<String>, Invalid> {
    let elements = params.list(name);
    if elements.len() > most {
        Err(Invalid::new(name, format!("it takes at most {most} columns")))
    } else {
        Ok(elements)
    }
}
