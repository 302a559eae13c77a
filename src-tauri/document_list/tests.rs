use std::fs;

use deckle_engine::discover;
use deckle_protocol::Turn;
use serde_json::{Value, json};

use super::*;
use crate::test_support::Fixture;

/// The events so far, as the interface gets them.
fn reported(fixture: &mut Fixture) -> Vec<Value> {
    std::iter::from_fn(|| fixture.events.try_recv().ok()).map(|event| json!(event)).collect()
}

fn is_watched(list: &DocumentList, id: Id) -> bool {
    list.state.lock().entries[&id].watch.is_some()
}

#[tokio::test]
async fn a_document_is_reported_when_it_arrives_and_when_it_has_been_read() {
    let mut fixture = Fixture::new();
    fixture.open(&fixture.write_pdf("a.pdf", 3)).await;

    let [opened, changed] = &reported(&mut fixture)[..] else { panic!("expected two events") };
    assert_eq!(opened["documents"][0]["status"], json!({ "is": "opening" }));
    assert_eq!(changed["document"]["status"], json!({ "is": "ready" }));
    assert_eq!(changed["document"]["pages"], 3);
}

#[tokio::test]
async fn a_file_keeps_its_id_while_it_is_open_and_no_id_is_used_again() {
    let fixture = Fixture::new();
    let (a, b) = (fixture.write_pdf("a.pdf", 1), fixture.write_pdf("b.pdf", 1));
    assert_eq!([fixture.open(&a).await, fixture.open(&b).await, fixture.open(&a).await], [1, 2, 1]);
    assert_eq!(json!(fixture.list.describe(1).unwrap())["revision"], 1);

    fixture.list.close(&[2]);
    assert_eq!(fixture.list.document(2).err(), Some(Error::Cancelled));
    assert_eq!(fixture.open(&b).await, 3);
}

#[tokio::test]
async fn only_the_document_that_the_interface_shows_is_watched_and_resumed() {
    let mut fixture = Fixture::new();
    let a = fixture.open(&fixture.write_pdf("a.pdf", 1)).await;
    let b = fixture.open(&fixture.write_pdf("b.pdf", 1)).await;
    let list = fixture.list.clone();
    let mut check = |watched: [bool; 2], resume: Option<Id>| {
        assert_eq!([a, b].map(|id| is_watched(&list, id)), watched);
        list.announce();
        assert_eq!(reported(&mut fixture).last().unwrap()["resume"], json!(resume));
    };

    check([false, false], None);
    list.set_shown(Some(a));
    check([true, false], Some(a));
    list.set_shown(Some(b));
    check([false, true], Some(b));
    list.set_shown(None);
    check([false, false], None);
}

#[tokio::test]
async fn a_changed_file_is_read_again_and_keeps_its_page_and_turns() {
    let fixture = Fixture::new();
    let id = fixture.open(&fixture.write_pdf("a.pdf", 2)).await;
    fixture.list.note_page(id, 2);
    fixture.list.turn(id, &[1], Turn::try_from(90).unwrap());

    let path = fixture.write_pdf("a.pdf", 5);
    assert_eq!(fixture.list.fresh_document(id).await.unwrap().info().pages.len(), 5);

    let description = json!(fixture.list.describe(id).unwrap());
    assert_eq!((&description["revision"], &description["turns"]), (&json!(2), &json!({ "1": 90 })));
    assert_eq!(fixture.list.places(&[id]), [(path, 2)]);
}

#[tokio::test]
async fn a_failed_or_cancelled_document_stays_in_the_list_and_can_be_tried_again() {
    let fixture = Fixture::new();
    let path = fixture.path("a.pdf");
    fs::write(&path, "%PDF-1.7 and no more").unwrap();
    let id = fixture.open(&path).await;
    assert!(fixture.list.document(id).is_err_and(|fault| fault != Error::Cancelled));

    fixture.write_pdf("a.pdf", 1);
    fixture.list.reopen(id, None);
    fixture.list.cancel(id);
    assert_eq!(fixture.list.fresh_document(id).await.err(), Some(Error::Cancelled));

    assert_eq!(fixture.open(&path).await, id);
    assert!(fixture.list.document(id).is_ok());
}

#[tokio::test]
async fn closing_a_document_ends_the_wait_for_it() {
    let fixture = Fixture::new();
    fixture.list.add(discover([fixture.write_pdf("a.pdf", 1)]));
    let close = async { fixture.list.close(&[1]) };
    let (document, ()) = tokio::join!(biased; fixture.list.fresh_document(1), close);
    assert_eq!(document.err(), Some(Error::Cancelled));
}

#[tokio::test]
async fn skipped_files_are_named_until_the_list_is_empty() {
    let mut fixture = Fixture::new();
    let pdf = fixture.write_pdf("a.pdf", 1);
    fs::write(fixture.path("notes.txt"), "text").unwrap();
    fixture.list.add(discover([fixture.path("")]));
    assert_eq!(reported(&mut fixture)[0]["skipped"], json!({ "count": 1, "names": ["notes.txt"] }));

    fixture.list.close(&[1]);
    fixture.list.add(discover([pdf]));
    assert_eq!(reported(&mut fixture)[0]["skipped"]["count"], 0);
}
