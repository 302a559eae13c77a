//! The `page:` URL scheme, by which images reach the page. A URL holds an [`ImageRequest`].

use std::collections::HashMap;

use deckle_engine::{Urgency, View};
use deckle_protocol::{Error, Kind, Pixels, Region, Result, Size};
use parking_lot::Mutex;
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use tauri::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use tauri::http::{HeaderValue, Request, Response, StatusCode};
use tauri::{AppHandle, Manager, UriSchemeContext, UriSchemeResponder, Wry};
use ts_rs::TS;

use crate::events::{Events, ShellEvent};
use crate::library::{Id, Library};
use crate::tasks::{Task, Tasks};

pub const SCHEME: &str = "page";

#[derive(Clone, Copy, Deserialize, TS)]
pub struct ImageRequest {
    /// Names the request, for abandoning it.
    ticket: u64,
    wanted: Wanted,
}

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(untagged)]
enum Wanted {
    Page(WantedPage),
    /// The first page of a PDF that may still be opening, as large as fits in a square.
    Cover {
        id: Id,
        side: u32,
    },
}

#[derive(Clone, Copy, Deserialize, TS)]
struct WantedPage {
    id: Id,
    revision: u32,
    page: u32,
    pixels: Pixels,
    region: Option<Region>,
    priority: Urgency,
}

/// The renders that the page is waiting for.
#[derive(Default)]
pub struct Images(Mutex<HashMap<u64, Task>>);

impl Images {
    pub fn abandon(&self, tickets: &[u64]) {
        self.0.lock().retain(|ticket, _| !tickets.contains(ticket));
    }

    pub fn abandon_all(&self) {
        self.0.lock().clear();
    }
}

pub fn serve(context: UriSchemeContext<'_, Wry>, http: Request<Vec<u8>>, to: UriSchemeResponder) {
    let json: Vec<u8> = percent_decode_str(http.uri().path().trim_start_matches('/')).collect();
    let Ok(request) = serde_json::from_slice::<ImageRequest>(&json) else {
        return to.respond(response(None));
    };
    let app = context.app_handle();
    let images = app.state::<Images>();
    // Held across the spawn, so that a quick render cannot end before it is listed.
    let mut waiting = images.0.lock();
    let task = app.state::<Tasks>().spawn_cooperative(|stop| {
        let app = app.clone();
        async move {
            // An abandoned request is answered too, or the web view would keep it for ever.
            let png =
                stop.run_until_cancelled(draw(&app, request.wanted)).await.and_then(Result::ok);
            app.state::<Images>().abandon(&[request.ticket]);
            to.respond(response(png));
        }
    });
    waiting.insert(request.ticket, task);
}

async fn draw(app: &AppHandle, wanted: Wanted) -> Result<Vec<u8>> {
    match wanted {
        Wanted::Page(page) => draw_page(app, page).await,
        Wanted::Cover { id, side } => draw_cover(app, id, side).await,
    }
}

/// What drawing reveals is reported when the grid asks for the page in its turn.
async fn draw_cover(app: &AppHandle, id: Id, side: u32) -> Result<Vec<u8>> {
    let document = app.state::<Library>().fresh_document(id).await?;
    // A deck has no picture until LibreOffice has run, and its grid must not wait for that.
    let first = document.info().pages.first().filter(|_| document.info().kind == Kind::Pdf);
    let size = first.ok_or(Error::Cancelled)?.size;
    let pixels = Size::Fit(Pixels { width: side, height: side }).pixels(size);
    let view = View { page: 1, pixels, region: None, priority: Urgency::Thumbnail };
    Ok(document.view(view).await?.bytes.clone())
}

async fn draw_page(app: &AppHandle, wanted: WantedPage) -> Result<Vec<u8>> {
    let WantedPage { id, revision, page, pixels, region, priority } = wanted;
    let document = app.state::<Library>().document(id)?;
    let image = document.view(View { page, pixels, region, priority }).await;

    let (warnings, fault) = match &image {
        Ok(image) => (image.warnings.clone(), None),
        // The document is about to be read again, or has been closed.
        Err(Error::SourceChanged | Error::Cancelled) => (Vec::new(), None),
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
