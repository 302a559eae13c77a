//! [`Images`]: the interface orders each image under a ticket, and fetches it from the `page:` URL that
//! ends in that ticket. Drawing begins at the order.

use std::collections::HashMap;

use deckle_engine::{Urgency, View};
use deckle_protocol::{Error, Pixels, Region, Result};
use parking_lot::Mutex;
use serde::Deserialize;
use tauri::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use tauri::http::{HeaderValue, Request, Response, StatusCode};
use tauri::{AppHandle, Manager, UriSchemeContext, UriSchemeResponder, Wry};
use tokio::sync::oneshot;
use ts_rs::TS;

use crate::document_list::{DocumentList, Id};
use crate::events::{Events, ShellEvent};
use crate::tasks::{Task, Tasks};

pub const SCHEME: &str = "page";

#[derive(Clone, Copy, Deserialize, TS)]
pub struct ImageOrder {
    ticket: u32,
    wanted: WantedImage,
}

#[derive(Clone, Copy, Deserialize, TS)]
struct WantedImage {
    id: Id,
    revision: u32,
    page: u32,
    step: Option<u32>,
    /// The size of the whole page.
    pixels: Pixels,
    region: Option<Region>,
    priority: Urgency,
}

/// The orders that have been neither delivered nor withdrawn, by window and ticket.
#[derive(Default)]
pub struct Images(Mutex<HashMap<(String, u32), Drawing>>);

struct Drawing {
    /// Taken by the fetch.
    png: Option<oneshot::Receiver<Vec<u8>>>,
    _task: Task,
}

impl Images {
    pub fn order(&self, app: &AppHandle, window: &str, order: ImageOrder) {
        let (sender, png) = oneshot::channel();
        let owned = app.clone();
        let task = app.state::<Tasks>().spawn(async move {
            if let Ok(png) = draw(&owned, order.wanted).await {
                let _ = sender.send(png);
            }
        });
        self.0
            .lock()
            .insert((window.into(), order.ticket), Drawing { png: Some(png), _task: task });
    }

    pub fn withdraw(&self, window: &str, ticket: u32) {
        self.0.lock().remove(&(window.into(), ticket));
    }

    pub fn withdraw_all(&self, window: &str) {
        self.0.lock().retain(|(owner, _), _| owner != window);
    }
}

pub fn serve(context: UriSchemeContext<'_, Wry>, http: Request<Vec<u8>>, to: UriSchemeResponder) {
    let (app, window) = (context.app_handle().clone(), context.webview_label().to_owned());
    let Ok(ticket) = http.uri().path().trim_start_matches('/').parse() else {
        return to.respond(response(None));
    };
    let key = (window, ticket);
    let png = app.state::<Images>().0.lock().get_mut(&key).and_then(|it| it.png.take());
    tokio::spawn(async move {
        // A withdrawn order is answered too, or the web view would keep its fetch for ever.
        let Some(png) = png else { return to.respond(response(None)) };
        let png = png.await.ok();
        if png.is_some() {
            app.state::<Images>().withdraw(&key.0, ticket);
        }
        to.respond(response(png));
    });
}

async fn draw(app: &AppHandle, wanted: WantedImage) -> Result<Vec<u8>> {
    let WantedImage { id, revision, page, step, pixels, region, priority } = wanted;
    let list = app.state::<DocumentList>();
    let image = list.document(id)?.view(View { page, step, pixels, region, priority }).await;

    let (warnings, fault) = match &image {
        Ok(image) => (image.warnings.clone(), None),
        Err(Error::Cancelled) => (Vec::new(), None),
        // The watch missed a change. Once the file has been read again, the image is ordered anew.
        Err(Error::SourceChanged) if list.refresh(id) => (Vec::new(), None),
        Err(fault) => (Vec::new(), Some(fault.clone())),
    };
    if fault.is_some() || !warnings.is_empty() {
        app.state::<Events>().send(ShellEvent::Drawn { id, revision, page, warnings, fault });
    }
    Ok(image?.bytes.clone())
}

fn response(png: Option<Vec<u8>>) -> Response<Vec<u8>> {
    let status = if png.is_some() { StatusCode::OK } else { StatusCode::NOT_FOUND };
    let mut response = Response::new(png.unwrap_or_default());
    *response.status_mut() = status;
    response.headers_mut().extend([
        (CONTENT_TYPE, HeaderValue::from_static("image/png")),
        // The engine has the only cache, so that one budget covers it and no page reaches the disk.
        (CACHE_CONTROL, HeaderValue::from_static("no-store")),
    ]);
    response
}
