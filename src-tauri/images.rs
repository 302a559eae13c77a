//! The `page:` URL scheme, by which images reach the page. A URL holds an [`ImageRequest`].

use std::collections::HashMap;

use deckle_engine::View;
use deckle_protocol::{Error, Pixels, Region, Result};
use parking_lot::Mutex;
use tauri::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use tauri::http::{HeaderValue, Request, Response, StatusCode};
use tauri::{AppHandle, Manager, UriSchemeContext, UriSchemeResponder, Wry};

use crate::events::{Events, ShellEvent};
use crate::library::{Id, Library};
use crate::tasks::{Task, Tasks};

pub const SCHEME: &str = "page";

/// In a URL: `priority-ticket-id-revision-page-width-height`, and then a region's
/// `-x-y-width-height` if only that is wanted.
#[derive(Clone, Copy)]
struct ImageRequest {
    /// Names the request, for abandoning it.
    ticket: u64,
    id: Id,
    revision: u32,
    view: View,
}

impl ImageRequest {
    fn parse(path: &str) -> Option<Self> {
        let (priority, numbers) = path.strip_prefix('/')?.split_once('-')?;
        let priority = serde_json::from_value(priority.into()).ok()?;
        let numbers: Vec<u32> =
            numbers.split('-').map(|it| it.parse().ok()).collect::<Option<_>>()?;
        let (&[ticket, id, revision, page, width, height], region) = numbers.split_first_chunk()?;
        let region = match *region {
            [] => None,
            [x, y, width, height] => Some(Region { x, y, width, height }),
            _ => return None,
        };
        let view = View { page, step: None, pixels: Pixels { width, height }, region, priority };
        Some(Self { ticket: ticket.into(), id, revision, view })
    }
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
    let Some(request) = ImageRequest::parse(http.uri().path()) else {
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
            let png = stop.run_until_cancelled(draw(&app, request)).await.and_then(Result::ok);
            app.state::<Images>().abandon(&[request.ticket]);
            to.respond(response(png));
        }
    });
    waiting.insert(request.ticket, task);
}

async fn draw(app: &AppHandle, request: ImageRequest) -> Result<Vec<u8>> {
    let ImageRequest { id, revision, view, .. } = request;
    let library = app.state::<Library>();
    let image = library.document(id)?.view(view).await;

    let (warnings, fault) = match &image {
        Ok(image) => (image.warnings.clone(), None),
        Err(Error::Cancelled) => (Vec::new(), None),
        // A file on a share changes with no word from the system. Reading it again asks anew.
        Err(Error::SourceChanged) if library.refresh(id) => (Vec::new(), None),
        Err(fault) => (Vec::new(), Some(fault.clone())),
    };
    if fault.is_some() || !warnings.is_empty() {
        let page = view.page;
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
