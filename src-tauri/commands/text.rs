//! Commands about a page's words and links: showing them, copying some and following one.

use deckle_protocol::{Area, Error, Link, LinkTarget, Result, TextLine};
use serde::{Deserialize, Serialize};
use tauri::{Manager, State, WebviewWindow};
use ts_rs::TS;

use crate::document_list::{DocumentList, Id};
use crate::{links, main_thread, other_programs, platform};

#[derive(Serialize, TS)]
pub struct ShownText {
    lines: Vec<ShownLine>,
    /// Only those that can be followed.
    links: Vec<Link>,
}

#[derive(Serialize, TS)]
struct ShownLine {
    text: String,
    /// The left, top, right and bottom of each code point, in ten-thousandths of the page. One flat
    /// list takes the web view a tenth of the memory that an object for each would.
    boxes: Vec<i32>,
}

impl From<TextLine> for ShownLine {
    fn from(TextLine { text, areas }: TextLine) -> Self {
        let edges = |Area { x, y, width, height }| [x, y, x + width, y + height];
        let boxes = areas.into_iter().flat_map(edges).map(|it| (it * 10_000.0).round() as i32);
        Self { text, boxes: boxes.collect() }
    }
}

/// Before the code point `offset` of a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, TS)]
pub struct TextPosition {
    page: u32,
    line: usize,
    offset: usize,
}

#[tauri::command]
pub async fn page_text(list: State<'_, DocumentList>, id: Id, page: u32) -> Result<ShownText> {
    let mut text = list.document(id)?.text(page).await?;
    text.links.retain_mut(|link| match &mut link.target {
        LinkTarget::Page { .. } => true,
        LinkTarget::Url { url } => links::to_open(url).map(|safe| *url = safe.into()).is_some(),
    });
    Ok(ShownText { lines: text.lines.into_iter().map(Into::into).collect(), links: text.links })
}

/// The text is put together here, so that the interface need not hold all that is selected.
#[tauri::command]
pub async fn copy_text(
    window: WebviewWindow,
    id: Id,
    start: TextPosition,
    end: TextPosition,
) -> Result<()> {
    let document = window.state::<DocumentList>().document(id)?;
    let mut lines: Vec<String> = Vec::new();
    for page in start.page..=end.page {
        for (line, TextLine { text, .. }) in document.text(page).await?.lines.iter().enumerate() {
            if ((start.page, start.line)..=(end.page, end.line)).contains(&(page, line)) {
                let is_in = |offset| (start..end).contains(&TextPosition { page, line, offset });
                let kept = text.chars().enumerate().filter(|&(offset, _)| is_in(offset));
                lines.push(kept.map(|(_, character)| character).collect());
            }
        }
    }
    main_thread::try_run(&window, move |_| platform::copy_text(lines.join("\n"))).await
}

#[tauri::command]
pub async fn open_link(url: String) -> Result<()> {
    let url = links::to_open(&url).ok_or(Error::Unsupported { found: None })?;
    other_programs::open(url.as_str().into()).await
}
