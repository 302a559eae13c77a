// The timeline as uPlot draws it: stacked bands.

import "./language-tag";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { number } from "../../locales/format";
import { t } from "../../locales/memory";
import type { Band } from "./bands";

/** The space beside the plot, which the marks above it must leave too. */
export const INSETS = { left: 34, right: 14 };

const HEIGHT = 144;
const TIME_STEPS = [
  0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 15, 30, 60, 120, 300, 600, 1800, 3600,
];

/** What the chart reads whenever it draws, and what it reports. Times are seconds up to 0. */
export interface Source {
  range(): [number, number];
  /** The name of time 0. */
  origin(): string;
  /** In the unit of the data, MB. */
  baseline(): number | undefined;
  onpoint(at: number | undefined): void;
  onselect(from: number, to: number): void;
}

/** `bands` are in drawing order: the highest first, so that each lower one covers part of it. */
export function createChart(
  target: HTMLElement,
  width: number,
  bands: Band[],
  source: Source,
): uPlot {
  // Read at every draw, so that the chart follows a change of theme.
  const color = (token: string) => () => getComputedStyle(target).getPropertyValue(token);
  const axis: uPlot.Axis = {
    stroke: color("--muted"),
    font: "11px system-ui, sans-serif",
    grid: { stroke: color("--line"), width: 1 },
    ticks: { show: false },
    gap: 4,
  };
  const offset = (tick: number) => (tick === 0 ? source.origin() : `−${t.duration(-tick)}`);
  const options: uPlot.Options = {
    width,
    height: HEIGHT,
    padding: [6, INSETS.right, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { setScale: false } },
    scales: {
      x: { time: false, range: source.range },
      y: { range: (_, __, most) => [0, Math.max(most, source.baseline() ?? 0) * 1.08] },
    },
    axes: [
      {
        ...axis,
        grid: { show: false },
        size: 20,
        space: 60,
        incrs: TIME_STEPS,
        values: (_, ticks) => ticks.map(offset),
      },
      {
        ...axis,
        size: INSETS.left,
        space: 28,
        values: (_, ticks) => ticks.map((tick) => number(tick)),
      },
    ],
    series: [
      {},
      ...bands.map((band) => ({
        fill: color(band.color),
        width: 0,
        points: { show: false },
        paths: uPlot.paths.stepped?.({ align: 1 }),
      })),
    ],
    hooks: {
      draw: [(chart) => drawBaseline(chart, source, color("--text")())],
      setCursor: [
        (chart) => {
          const { left = -1 } = chart.cursor;
          source.onpoint(left < 0 ? undefined : chart.posToVal(left, "x"));
        },
      ],
      setSelect: [
        (chart) => {
          const { left, width } = chart.select;
          if (width < 4) return;
          source.onselect(chart.posToVal(left, "x"), chart.posToVal(left + width, "x"));
          chart.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
        },
      ],
    },
  };
  return new uPlot(options, [[], ...bands.map(() => [])], target);
}

function drawBaseline(chart: uPlot, source: Source, ink: string): void {
  const { ctx, bbox } = chart;
  const scale = uPlot.pxRatio;
  ctx.save();
  const baseline = source.baseline();
  if (baseline !== undefined) {
    const y = Math.round(chart.valToPos(baseline, "y", true)) + 0.5;
    ctx.strokeStyle = ink;
    ctx.lineWidth = scale;
    ctx.setLineDash([4 * scale, 3 * scale]);
    ctx.beginPath();
    ctx.moveTo(bbox.left, y);
    ctx.lineTo(bbox.left + bbox.width, y);
    ctx.stroke();
  }
  ctx.restore();
}
