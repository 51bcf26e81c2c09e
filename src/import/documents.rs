//! Takes a file's documents apart into objects, and says where each fault is.

use super::loader::Loader;
use crate::model::Json;

/// The most that is held of items whose type their list names only after them. They are not yet redacted, so they
/// cannot wait on disk.
const MAX_UNTYPED_BYTES: usize = 32 << 20;

pub struct Documents<'a> {
    loader: &'a mut Loader,
    file: &'a str,
    /// Where the present document begins.
    line: usize,
    items: usize,
    /// The numbers and texts of the items that wait for their type.
    untyped: Vec<(usize, String)>,
    untyped_bytes: usize,
}

/// The API version and kind of the items of a list such as a `PodList`.
fn item_type<'j>(list: &'j Json) -> Option<(&'j str, &'j str)> {
    list["apiVersion"].text().zip(list["kind"].text()?.strip_suffix("List").filter(|kind| !kind.is_empty()))
}

fn is_list(document: &Json) -> bool {
    let is_named_so = document["kind"].text().is_some_and(|kind| kind.ends_with("List"));
    matches!(document["items"], Json::List(_))
        || (is_named_so && document["items"].is_null() && document["metadata"]["name"].is_null())
}

impl<'a> Documents<'a> {
    pub fn new(loader: &'a mut Loader, file: &'a str) -> Documents<'a> {
        Documents { loader, file, line: 0, items: 0, untyped: Vec::new(), untyped_bytes: 0 }
    }

    pub fn begin(&mut self, line: usize) {
        (self.line, self.items, self.untyped, self.untyped_bytes) = (line, 0, Vec::new(), 0);
    }

    /// Takes an item of a list whose other fields, as far as they have been read, are `list`.
    pub fn item(&mut self, list: &Json, item: Json) {
        self.items += 1;
        if !item["kind"].is_null() || list["kind"] == "List" || item_type(list).is_some() {
            return self.load(Some(self.items), list, item);
        }
        let text = item.to_string();
        self.untyped_bytes += text.len() + size_of::<(usize, String)>();
        if self.untyped_bytes <= MAX_UNTYPED_BYTES {
            self.untyped.push((self.items, text));
        } else {
            self.refuse_item(Some(self.items), "it has no kind; in a list this long, put `kind` before `items`");
        }
    }

    /// Takes the items out of a list.
    pub fn items(&mut self, list: &mut Json) {
        if let Some(Json::List(items)) = list.remove("items") {
            items.into_iter().for_each(|item| self.item(list, item));
        }
    }

    /// Takes the document, less any items that were taken already.
    pub fn finish(&mut self, mut document: Json) {
        match &mut document {
            Json::Null => return,
            Json::List(items) => std::mem::take(items).into_iter().for_each(|item| self.item(&Json::Null, item)),
            list if is_list(list) => self.items(list),
            _ => return self.load(None, &Json::Null, document),
        }
        for (number, text) in std::mem::take(&mut self.untyped) {
            self.load(Some(number), &document, Json::parse(&text).unwrap_or_default());
        }
        if let Some((api_version, kind)) = item_type(&document) {
            self.loader.note_list(api_version, kind);
        } else if document["kind"].is_null() && !document["apiVersion"].is_null() {
            // kubectl prints the kind after the items, and YAML that is cut short is often still valid.
            self.refuse("the list has no kind, so it may be cut short, and its last item too");
        }
    }

    /// Gives up on the rest of the document.
    pub fn break_off(&mut self, cause: &str) {
        match self.items - self.untyped.len() {
            0 => self.refuse(cause),
            read => self.refuse(&format!("{cause}; only {read} of its items were read")),
        }
    }

    pub fn refuse(&mut self, cause: &str) {
        self.refuse_item(None, cause);
    }

    fn load(&mut self, number: Option<usize>, list: &Json, object: Json) {
        if let Err(cause) = self.loader.object(object, item_type(list)) {
            self.refuse_item(number, &cause);
        }
    }

    fn refuse_item(&mut self, number: Option<usize>, cause: &str) {
        let item = number.map(|number| format!(" item {number}:")).unwrap_or_default();
        self.loader.refuse(format!("{}:{}:{item} {cause}", self.file, self.line));
    }
}
