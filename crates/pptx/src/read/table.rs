//! Reads a table, and applies its style to each cell and each line of its grid.

use std::collections::BTreeMap;

use deckle_package::Node;
use kurbo::Insets;

use super::paint::Styled;
use super::table_style::{self, Block, TableStyle};
use super::text::{self, Layers, StyledText, TextStyles};
use super::{Reader, Units};
use crate::{Border, Cell, Content, Effects, Fill, Line, Table, TextBody};

/// The line on each edge of the grid, by whether it is vertical, the grid line that it is on and
/// its place along that. Both cells beside an edge may set it, and the higher rank wins.
type Edges = BTreeMap<(bool, usize, usize), (usize, Option<Line>)>;

/// The rank of a cell's own borders, which beat those of every region of a style.
const OWN_RANK: usize = usize::MAX;

impl Reader<'_> {
    pub fn table(&self, node: Node) -> (Content, Effects) {
        let options = node.child("tblPr");
        let length = |node: Node, name| node.length(name).unwrap_or(0.0).max(0.0);
        let column_widths: Vec<_> =
            node.child("tblGrid").children().map(|it| length(it, "w")).collect();
        let least_row_heights: Vec<_> = node.each("tr").map(|row| length(row, "h")).collect();

        let id = options.child("tableStyleId").text();
        let mut defined = self.presentation.table_styles().children();
        let defined = defined.find(|style| style.get("styleId") == Some(id.trim()));
        let defined = options.child("tableStyle").present().or(defined);
        let built_in = defined.is_none().then(|| table_style::built_in(id.trim())).flatten();
        let built_in = built_in.as_ref().map(|list| list.root().first_child());
        let definition = defined.or(built_in).unwrap_or_default();
        let (rows, columns) = (least_row_heights.len(), column_widths.len());
        let style = TableStyle { definition, options, rows, columns };

        let (mut cells, mut edges, mut borders) = (Vec::new(), Edges::new(), Vec::new());
        // For each column, the first row that no merged cell has taken.
        let mut free_from = vec![0; columns];
        for (row, cells_of_row) in node.each("tr").enumerate() {
            for (column, cell) in cells_of_row.each("tc").take(columns).enumerate() {
                if row < free_from[column] {
                    continue;
                }
                let span = |name, from: usize, limit: usize| {
                    from..from + cell.parse::<usize>(name).unwrap_or(1).clamp(1, limit - from)
                };
                let block = (span("rowSpan", row, rows), span("gridSpan", column, columns));
                free_from[block.1.clone()].fill(block.0.end);
                self.note_edges(cell.child("tcPr"), &block, &style, &mut edges);
                borders.extend(self.diagonals(cell.child("tcPr"), &block));
                cells.push(self.cell(cell, block, &style));
            }
        }
        borders.extend(joined(edges));

        let backdrop = definition.child("tblBg");
        let background = self.fill_in(options, None).or_else(|| self.style_fill(backdrop));
        let theme_effects = self.theme_effects(backdrop.child("effectRef"));
        let effects =
            self.effects(&[(options, None), (backdrop.child("effect"), None), theme_effects]);
        let table = Table {
            column_widths,
            least_row_heights,
            right_to_left: options.flag("rtl").unwrap_or(false),
            background: background.unwrap_or_default(),
            cells,
            borders,
        };
        (Content::Table(table), effects)
    }

    fn style_fill(&self, holder: Node) -> Option<Fill> {
        self.fill_in(holder.child("fill"), None)
            .or_else(|| self.theme_fill(holder.child("fillRef")))
    }

    fn cell(&self, node: Node, (rows, columns): Block, style: &TableStyle) -> Cell {
        let own = node.child("tcPr");
        let regions = Layers::of(style.regions(rows.start, columns.start).rev().map(|it| it.1));
        let fill = self.fill_in(own, None);
        let fill =
            fill.or_else(|| regions.first(|region| self.style_fill(region.child("tcStyle"))));
        let lettering = Layers::of(regions.0.iter().map(|region| region.child("tcTxStyle")));
        let styles = TextStyles {
            body: Layers::default(),
            styled: StyledText {
                color: lettering.first(|layer| self.color_in(layer, None)),
                font: lettering.child(&["fontRef", "font"]),
                bold: lettering.flag("b"),
                italic: lettering.flag("i"),
            },
            lists: Layers::of([self.template.master.root().at("txStyles/otherStyle")]),
        };
        let margin = |name, default| own.length(name).unwrap_or(default);
        let text = TextBody {
            insets: Insets::new(
                margin("marL", 7.2),
                margin("marT", 3.6),
                margin("marR", 7.2),
                margin("marB", 3.6),
            ),
            anchor: text::anchor(own.get("anchor")),
            is_centred: own.flag("anchorCtr").unwrap_or(false),
            flow: text::flow(own.get("vert")),
            ..self.text(node.child("txBody"), &styles)
        };
        Cell { rows, columns, fill: fill.unwrap_or_default(), text }
    }

    fn note_edges(
        &self,
        own: Node,
        (rows, columns): &Block,
        style: &TableStyle,
        edges: &mut Edges,
    ) {
        let sides = [
            ("lnL", "left", true, columns.start),
            ("lnR", "right", true, columns.end),
            ("lnT", "top", false, rows.start),
            ("lnB", "bottom", false, rows.end),
        ];
        for (own_name, outer_name, is_vertical, grid_line) in sides {
            let mut regions = style.regions(rows.start, columns.start).rev();
            let styled = regions.find_map(|(rank, region, block)| {
                let (across, inner_name) =
                    if is_vertical { (block.1, "insideV") } else { (block.0, "insideH") };
                let is_inner = across.start < grid_line && grid_line < across.end;
                let side = region.at("tcStyle/tcBdr").child(if is_inner {
                    inner_name
                } else {
                    outer_name
                });
                Some((rank, self.style_line(side.present()?)))
            });
            let own = own.child(own_name);
            let Some(rank) = own.present().map(|_| OWN_RANK).or(styled.map(|it| it.0)) else {
                continue;
            };
            let line = self.line(&[(own, None), styled.map(|it| it.1).unwrap_or_default()]);
            for place in if is_vertical { rows } else { columns }.clone() {
                let edge =
                    edges.entry((is_vertical, grid_line, place)).or_insert((rank, line.clone()));
                if rank > edge.0 {
                    *edge = (rank, line.clone());
                }
            }
        }
    }

    fn style_line<'n>(&'n self, side: Node<'n>) -> Styled<'n> {
        side.child("ln")
            .present()
            .map_or_else(|| self.theme_line(side.child("lnRef")), |it| (it, None))
    }

    fn diagonals(&self, own: Node, (rows, columns): &Block) -> impl Iterator<Item = Border> {
        let ends = [("lnTlToBr", rows.start, rows.end), ("lnBlToTr", rows.end, rows.start)];
        ends.into_iter().filter_map(move |(name, left_row, right_row)| {
            let line = self.line(&[(own.child(name), None)])?;
            Some(Border { from: (columns.start, left_row), to: (columns.end, right_row), line })
        })
    }
}

/// Makes one border of each stretch of like edges, so that dashes run on and no seam shows.
fn joined(edges: Edges) -> Vec<Border> {
    let mut borders: Vec<Border> = Vec::new();
    for ((is_vertical, grid_line, place), (_, line)) in edges.into_iter() {
        let Some(line) = line else { continue };
        let crossing = |place| if is_vertical { (grid_line, place) } else { (place, grid_line) };
        let (from, to) = (crossing(place), crossing(place + 1));
        match borders.last_mut() {
            Some(last)
                if last.to == from
                    && (last.from.0 == from.0) == is_vertical
                    && last.line == line =>
            {
                last.to = to
            }
            _ => borders.push(Border { from, to, line }),
        }
    }
    borders
}
