//! The [`TradeOff`]: memory kept while idle against time to the next page, measured on a document.

use std::time::Instant;

use deckle_protocol::{Pixels, Result, Size, Turn};
use serde::Serialize;
use ts_rs::TS;

use crate::document::Drawable;
use crate::pool::Pool;
use crate::{Document, Engine, Holder, State, Urgency, View};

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
    engine: &Engine,
    document: &Document,
    page: u32,
) -> Result<Option<TradeOff>> {
    // Before any lease, because a deck may have to wait for LibreOffice.
    let current = Subject::new(document, page).await?;
    let next = Subject::new(document, page % document.page_count() + 1).await?;

    let was_holding = engine.keeper.is_holding();
    let measured = compare(engine, &current, &next).await;
    let restored = if was_holding { engine.set_hold(true).await } else { Ok(()) };
    measured.and_then(|measured| restored.map(|()| measured))
}

async fn compare(
    engine: &Engine,
    current: &Subject<'_>,
    next: &Subject<'_>,
) -> Result<Option<TradeOff>> {
    let (mut released, mut held) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        if !release(engine).await {
            return Ok(None);
        }
        released.push(next.cost(engine).await?);
        release(engine).await;

        let lease = engine.keeper.manager.acquire(Holder::Measuring).await?;
        current.draw(&lease).await?;
        held.push(next.cost(engine).await?);
    }
    release(engine).await;
    Ok(Some(TradeOff { released: median(released), held: median(held) }))
}

/// Drops the leases that no job needs, and says whether PDFium has gone.
async fn release(engine: &Engine) -> bool {
    engine.keeper.release_idle().await;
    engine.status().state == State::Released
}

fn median(mut costs: Vec<Cost>) -> Cost {
    costs.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
    costs[costs.len() / 2]
}

/// A page that is ready to be drawn.
struct Subject<'a> {
    document: &'a Document,
    drawable: Drawable,
    view: View,
}

impl<'a> Subject<'a> {
    async fn new(document: &'a Document, page: u32) -> Result<Self> {
        let pixels = SIZE.pixels(document.page(page)?.size);
        let view = View { page, step: None, pixels, region: None, priority: Urgency::Preview };
        Ok(Self { document, drawable: document.locate(page).await?, view })
    }

    async fn draw(&self, pool: &Pool) -> Result<()> {
        self.document.draw(pool, &self.drawable, self.view, Turn::NONE).await.map(drop)
    }

    /// What the workers keep now, and how long this page then takes.
    async fn cost(&self, engine: &Engine) -> Result<Cost> {
        let workers = engine.status().workers;
        let idle_bytes = workers.iter().filter_map(|it| deckle_memory::footprint(it.pid)).sum();
        let asked = Instant::now();
        let lease = engine.keeper.manager.acquire(Holder::Measuring).await?;
        self.draw(&lease).await?;
        Ok(Cost { idle_bytes, milliseconds: asked.elapsed().as_secs_f64() * 1000.0 })
    }
}
