//! Both parsers give the same objects however the body is cut into chunks.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::buffer::Buffer;
use super::properties::{chunks, read_list, read_watch};
use super::*;
use crate::cluster::Error;

fn list_of(items: &[u8]) -> Vec<u8> {
    [br#"{"metadata":{"resourceVersion":"7"},"items":["#, items, b"]}"].concat()
}

fn event_of(object: &[u8]) -> Vec<u8> {
    [br#"{"type":"ADDED","object":"#, object, b"}\n"].concat()
}

fn objects() -> impl Strategy<Value = Vec<Value>> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        r#"[\]\[{}",:\\\n a€😀]{0,8}"#.prop_map(Value::from),
    ];
    let value = leaf.prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::vec(("items|metadata|é", inner), 0..3).prop_map(Value::from_iter),
        ]
    });
    prop::collection::vec(value.prop_map(|spec| json!({"spec": spec})), 0..5)
}

fn sizes() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(1..40usize, 1..8)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_list_parses_only_when_whole_in_any_layout(
        items in objects(),
        sizes in sizes(),
        order in Just(vec![0, 1, 2, 3]).prop_shuffle(),
        pretty: bool,
        cut: prop::sample::Index,
    ) {
        let fields = [
            ("kind", json!("List")),
            ("count", json!(-1234.5)),
            ("metadata", json!({"resourceVersion": "7", "continue": "next"})),
            ("items", json!(items)),
        ];
        let list = Value::from_iter(order.into_iter().map(|index| fields[index].clone()));
        let body = if pretty { format!("{list:#}") } else { list.to_string() }.into_bytes();

        let (found, meta) = read_list(&body, &sizes).unwrap();
        prop_assert_eq!(found, items.iter().map(Value::to_string).collect::<Vec<_>>());
        prop_assert_eq!(meta, ListMeta { version: "7".into(), next_page: "next".into() });
        prop_assert!(read_list(&body[..cut.index(body.len())], &sizes).is_err());
    }

    #[test]
    fn a_watch_gives_exactly_its_whole_lines(
        objects in objects(),
        sizes in sizes(),
        cut: prop::sample::Index,
    ) {
        let objects: Vec<_> = objects.iter().map(Value::to_string).collect();
        let body: Vec<_> = objects.iter().flat_map(|object| event_of(object.as_bytes())).collect();
        let body = &body[..cut.index(body.len() + 1)];
        let whole = body.iter().filter(|byte| **byte == b'\n').count();
        prop_assert_eq!(read_watch(body, &sizes).unwrap(), &objects[..whole]);
    }

    #[test]
    fn any_bytes_decode_as_they_would_in_one_piece(mut bytes: Vec<u8>, sizes in sizes()) {
        bytes.push(b'\n');
        let mut buffer = Buffer::default();
        chunks(&bytes, &sizes).for_each(|chunk| buffer.push(chunk));
        prop_assert_eq!(buffer.text, String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn items_may_be_null_but_not_absent() {
    let read = |body: &str| read_list(body.as_bytes(), &[3]).map(|(items, _)| items.len()).ok();
    assert_eq!(read(r#"{"items":null,"metadata":{"resourceVersion":"7"}}"#), Some(0));
    assert_eq!(read(r#"{"metadata":{"resourceVersion":"7"}}"#), None);
    assert_eq!(read(r#"{"items":[],"metadata":{}}"#), None);
    assert_eq!(read(r#"{"items":[],"metadata":{"resourceVersion":"7"}}{"#), None);
    assert_eq!(read("<html>"), None);
}

#[test]
fn odd_objects_pass_through_lists_and_watches_alike() {
    let cases: [(&[u8], &str); 2] = [
        (b"{\"a\":\"x\xff\"}", "{\"a\":\"x\u{fffd}\"}"),
        (br#"{"data":["\ud800",1e999],"metadata":{}}"#, r#"{"data":["\ud800",1e999],"metadata":{}}"#),
    ];
    for (sent, expected) in cases {
        assert_eq!(read_list(&list_of(sent), &[1]).unwrap().0, [expected]);
        assert_eq!(read_watch(&event_of(sent), &[1]).unwrap(), [expected]);
    }
}

#[test]
fn huge_objects_pass_up_to_the_limit() {
    let object = |size| format!(r#"{{"a":"{}"}}"#, "x".repeat(size));
    let large = object(3 << 20);
    let (items, _) = read_list(&list_of(format!("{large},{{}}").as_bytes()), &[4096]).unwrap();
    assert!(items == [large, "{}".into()]);

    let excessive = object(MAX_OBJECT_BYTES).into_bytes();
    assert!(matches!(read_list(&list_of(&excessive), &[64 << 20]), Err(Error::TooLarge)));
    assert!(matches!(read_watch(&event_of(&excessive), &[8 << 20]), Err(Error::TooLarge)));
}

#[test]
fn the_buffer_shrinks_once_its_text_is_read() {
    let mut buffer = Buffer::default();
    buffer.push(&[b'x'; 100_000]);
    buffer.read = 100_000;
    buffer.shrink_to(0);
    assert_eq!(buffer.text.capacity(), 0);
}

#[test]
fn an_error_event_carries_its_status_and_a_bad_line_is_not_quoted() {
    let error = |line: &str| read_watch(line.as_bytes(), &[5]).unwrap_err().to_string();
    let gone = json!({"type": "ERROR", "object": {"kind": "Status", "code": 410, "message": "old"}});
    assert_eq!(error(&format!("\n{gone}\n")), "the API server answered 410: old");
    assert_eq!(error("\"hunter2\"\n"), "the API server sent a line that is not a watch event");
}
