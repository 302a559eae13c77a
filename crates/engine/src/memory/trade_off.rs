//! The [`TradeOff`]: memory kept while idle against time to the next page, measured on a document.

use std::time::Instant;

use deckle_protocol::{Pixels, Result, Size, Turn};
use serde::Serialize;
use ts_rs::TS;

use crate::document::Drawable;
use crate::keeper::Keeper;
use crate::pool::Pool;
use crate::{Document, State, Urgency, View};

/// The median of this many is reported, so that one hiccup of the machine does not decide.
const ROUNDS: usize = 3;
/// About the size of a preview.
const SIZE: Size = Size::Fit(Pixels { width: 1400, height: 1000 });

#[derive(Debug, Clone, Copy, Serialize, TS)]
pub struct TradeOff {
    pub released: Cost,
    pub held: Cost,
}

#[derive(Debug, Clone, Copy, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "TradeOffCost")]
pub struct Cost {
    /// The workers' footprint while they wait for the next page.
    pub idle_bytes: u64,
    /// From asking for a lease to having the next page's image.
    pub milliseconds: f64,
}

/// Gives `None` if another lease kept PDFium alive. Hold is dropped meanwhile and then put back.
pub(super) async fn measure(
    keeper: &Keeper,
    document: &Document,
    page: u32,
) -> Result<Option<TradeOff>> {
    // Before any lease, because a deck may have to wait for LibreOffice.
    let current = ReadyPage::new(document, page).await?;
    let next = ReadyPage::new(document, page % document.page_count() + 1).await?;

    let was_holding = keeper.is_holding();
    let measured = compare(keeper, &current, &next).await;
    let restored = if was_holding { keeper.set_hold(true).await } else { Ok(()) };
    measured.and_then(|measured| restored.map(|()| measured))
}

async fn compare(
    keeper: &Keeper,
    current: &ReadyPage<'_>,
    next: &ReadyPage<'_>,
) -> Result<Option<TradeOff>> {
    let (mut released, mut held) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        if !release(keeper).await {
            return Ok(None);
        }
        released.push(next.cost(keeper).await?);
        release(keeper).await;

        let lease = keeper.acquire_for_measuring().await?;
        current.draw(&lease).await?;
        held.push(next.cost(keeper).await?);
    }
    release(keeper).await;
    Ok(Some(TradeOff { released: median(released), held: median(held) }))
}

/// Drops the leases that no job needs, and says whether PDFium has gone.
async fn release(keeper: &Keeper) -> bool {
    keeper.release_idle().await;
    keeper.status().state == State::Released
}

fn median(mut costs: Vec<Cost>) -> Cost {
    costs.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
    costs[costs.len() / 2]
}

/// A page that can be drawn without waiting for LibreOffice.
struct ReadyPage<'a> {
    document: &'a Document,
    drawable: Drawable,
    view: View,
}

impl<'a> ReadyPage<'a> {
    async fn new(document: &'a Document, page: u32) -> Result<Self> {
        let pixels = SIZE.pixels(document.page(page)?.size);
        let view = View { page, step: None, pixels, region: None, priority: Urgency::Preview };
        Ok(Self { document, drawable: document.browser().drawable(document).await?, view })
    }

    async fn draw(&self, pool: &Pool) -> Result<()> {
        let Self { document, drawable, view } = self;
        document.browser().draw(pool, document, drawable, *view, Turn::NONE).await.map(drop)
    }

    /// What the workers keep now, and how long this page then takes.
    async fn cost(&self, keeper: &Keeper) -> Result<Cost> {
        let workers = keeper.workers();
        let idle_bytes = workers.iter().filter_map(|it| deckle_memory::footprint(it.pid)).sum();
        let asked = Instant::now();
        let lease = keeper.acquire_for_measuring().await?;
        self.draw(&lease).await?;
        Ok(Cost { idle_bytes, milliseconds: asked.elapsed().as_secs_f64() * 1000.0 })
    }
}
