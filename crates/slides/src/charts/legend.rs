//! [`Legend`]: a key and a name for each series, or for each point.

use deckle_pptx::chart::{self, Kind, LegendSide, Lettering, Plot};
use deckle_pptx::{Align, Run};
use kurbo::{Point, Rect, Size};

use super::OUTER_GAP;
use super::canvas::{Canvas, Side};
use super::keys::{KEY_SIZE, Key};
use super::text::{LineMetrics, Text};
use super::values::category_name;

/// What a row is taller than its text.
const ROW_GAP: f64 = 6.0;
/// The entries of a row share this much of their width as space between them.
const SPREAD: f64 = 0.2;
/// More than could fit a chart.
const MOST_ENTRIES: usize = 512;

pub struct Legend<'a> {
    source: &'a chart::Legend,
    side: Side,
    entries: Vec<Entry<'a>>,
    key: KeyRoom,
    /// The size that it has by itself, which it takes from the plots even if it was resized.
    natural: Size,
    rect: Rect,
}

struct Entry<'a> {
    key: Key<'a>,
    text: Text,
}

/// What comes before the text of an entry.
#[derive(Clone, Copy)]
struct KeyRoom(Size);

impl KeyRoom {
    fn before(self) -> f64 {
        self.0.height / 2.0 + 0.6
    }

    fn width(self) -> f64 {
        self.before() + self.0.width + self.0.height / 2.0 - 0.4
    }
}

impl<'a> Legend<'a> {
    /// `room` is the chart less its title. `None` if it has no entries.
    pub fn new(source: &'a chart::Legend, room: Rect, canvas: &Canvas<'a>) -> Option<Self> {
        let side = match source.side {
            LegendSide::Left => Side::Left,
            LegendSide::Top => Side::Top,
            LegendSide::Bottom => Side::Bottom,
            LegendSide::Right | LegendSide::TopRight => Side::Right,
        };
        let listed = listed(source, side, canvas);
        let height = LineMetrics::of(&source.lettering.style, canvas.cx).height * KEY_SIZE;
        let width = listed.iter().map(|(key, ..)| key.width(height)).reduce(f64::max)?;
        let key = KeyRoom(Size::new(width, height));
        let area = canvas.area.size();
        let most = match side.is_upright() {
            true => Size::new(area.width / 3.0, room.height() - 2.0 * OUTER_GAP),
            false => Size::new(area.width * 0.9, area.height / 2.0),
        };
        let widest = canvas.placed(&source.placing, most.to_rect()).width();
        let entry = |(entry_key, name, lettering): (Key<'a>, String, &Lettering)| {
            let runs = vec![Run { text: name, style: lettering.style.clone() }];
            let width = (widest - key.width()).max(height * 8.0);
            Entry {
                key: entry_key,
                text: Text::new(runs, &source.lettering, width, Align::Left, canvas.cx),
            }
        };
        let entries = listed.into_iter().map(entry).collect();
        let mut legend = Self { source, side, entries, key, natural: Size::ZERO, rect: Rect::ZERO };
        legend.natural = legend.natural_size(most);
        let inside = room.inset(-OUTER_GAP);
        let mut automatic = side.against(inside, room, legend.natural);
        if source.side == LegendSide::TopRight {
            automatic = automatic.with_origin((automatic.x0, inside.y0));
        }
        legend.rect = canvas.kept_inside(canvas.placed(&source.placing, automatic));
        Some(legend)
    }

    /// What is left of `room` beside it.
    pub fn leave(&self, room: Rect) -> Rect {
        match self.source.overlays {
            true => room,
            false => self.side.cut(room, OUTER_GAP + self.side.thickness(self.natural)),
        }
    }

    fn widths(&self) -> impl Iterator<Item = f64> {
        self.entries.iter().map(|entry| self.key.width() + entry.text.size.width)
    }

    /// The size that holds any one entry.
    fn cell(&self) -> Size {
        let height = self.entries.iter().map(|entry| entry.text.size.height).fold(0.0, f64::max);
        Size::new(self.widths().fold(0.0, f64::max), height)
    }

    /// How many entries go in a row of that width. Only a single row has entries of unlike widths.
    fn columns(&self, width: f64) -> usize {
        let count = self.entries.len();
        if self.widths().sum::<f64>() <= width {
            return count;
        }
        let most = ((width / self.cell().width) as usize).max(1);
        count.div_ceil(count.div_ceil(most))
    }

    fn natural_size(&self, most: Size) -> Size {
        let (count, cell) = (self.entries.len(), self.cell());
        let columns = if self.side.is_upright() { 1 } else { self.columns(most.width) };
        let width = match self.side.is_upright() {
            true => cell.width + ROW_GAP,
            false if columns == count => {
                (self.widths().sum::<f64>() * (1.0 + SPREAD)).min(most.width)
            }
            false => most.width,
        };
        let height = count.div_ceil(columns) as f64 * (cell.height + ROW_GAP);
        Size::new(width, height.min(most.height.max(cell.height)))
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (rect, cell, count) = (self.rect, self.cell(), self.entries.len());
        canvas.figure(rect, &self.source.look);
        let columns = self.columns(rect.width());
        // Entries that there is no room for are left out.
        let rows = count.div_ceil(columns).min((rect.height() / cell.height * 1.1) as usize).max(1);
        let widths: Vec<_> = match columns == count {
            true => self.widths().collect(),
            false => vec![cell.width; columns],
        };
        let space = (rect.width() - widths.iter().sum::<f64>()).max(0.0) / (columns + 1) as f64;
        let pitch = rect.height() / rows as f64;
        for (row, entries) in self.entries.chunks(columns).take(rows).enumerate() {
            let top = rect.y0 + pitch * (row as f64 + 0.5) - cell.height / 2.0;
            let mut x = rect.x0 + space;
            for (entry, width) in entries.iter().zip(&widths) {
                let key = self.key.0;
                let first_line = top + key.height / KEY_SIZE / 2.0;
                let centre = Point::new(x + self.key.before() + key.width / 2.0, first_line);
                entry.key.draw(Rect::from_center_size(centre, key), canvas);
                let corner = Point::new(x + self.key.width(), top);
                entry.text.draw(corner + entry.text.size.to_vec2() / 2.0, canvas);
                x += width + space;
            }
        }
    }
}

/// The entries that show, in their order.
fn listed<'a>(
    source: &'a chart::Legend,
    side: Side,
    canvas: &Canvas<'a>,
) -> Vec<(Key<'a>, String, &'a Lettering)> {
    let chart = canvas.chart;
    let of_plot = |plot: &'a Plot| -> Vec<(Key<'a>, String)> {
        if plot.varies_colors || plot.kind.is_round() {
            let key = |index| Key::of(plot.series[0].marks.at(index), plot, canvas);
            let points = 0..plot.count().min(MOST_ENTRIES);
            return points
                .map(|index| (key(index), category_name(plot, index, None, chart)))
                .collect();
        }
        plot.series
            .iter()
            .map(|it| (Key::of(&it.marks.usual, plot, canvas), it.name.clone()))
            .collect()
    };
    let trends = chart.plots.iter().flat_map(|plot| &plot.series).flat_map(|series| &series.trends);
    let trends = trends.map(|trend| (Key::Stroke(trend.line.as_ref(), None), trend.name.clone()));
    // A column of entries runs the way that the series lie on the slide.
    let runs_upwards = |plot: &Plot| match plot.kind {
        Kind::Bar { is_horizontal: true, .. } => !plot.is_stacked(),
        _ => plot.is_stacked() && side.is_upright(),
    };
    let groups =
        chart.plots.iter().map(|plot| (of_plot(plot), runs_upwards(plot) && !plot.varies_colors));
    let (mut listed, mut numbers) = (Vec::new(), 0..);
    for (group, is_reversed) in groups.chain([(trends.collect(), false)]) {
        let start = listed.len();
        for ((key, name), number) in group.into_iter().zip(&mut numbers) {
            let lettering =
                source.exceptions.get(&number).map_or(Some(&source.lettering), Option::as_ref);
            listed.extend(lettering.map(|lettering| (key, name, lettering)));
        }
        if is_reversed {
            listed[start..].reverse();
        }
    }
    listed.truncate(MOST_ENTRIES);
    listed
}
