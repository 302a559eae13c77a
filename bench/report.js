// Statistics, and printing figures as Markdown.

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export const geometricMean = (values) => Math.exp(sum(values.map(Math.log)) / values.length);

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export const seconds = (value) => value.toFixed(value < 1 ? 3 : 2);
export const milliseconds = (value) => `${Math.round(value)} ms`;
export const megabytes = (bytes) => (bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0);
export const times = (ratio) => `${ratio.toFixed(2)}x`;

/** A measurement's time, or why it has none. */
export function timeOf({ outcome, seconds: value }) {
  return (
    { done: () => seconds(value), stopped: () => `> ${seconds(value)}` }[outcome]?.() ?? outcome
  );
}

/** Prints `rows`, which are objects whose keys are the column headings. */
export function table(title, rows) {
  const headings = [...new Set(rows.flatMap(Object.keys))];
  const line = (cells) => `| ${cells.join(" | ")} |`;
  console.log(`\n### ${title}\n`);
  console.log(line(headings));
  console.log(line(headings.map((_, column) => (column === 0 ? "---" : "---:"))));
  for (const row of rows) {
    console.log(line(headings.map((heading) => String(row[heading] ?? "").replaceAll("|", "\\|"))));
  }
}
