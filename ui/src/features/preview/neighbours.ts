/** `page` with the one before and the one after it in `pages`: those worth having ready. */
export function withNeighbours(page: number, pages: readonly number[]): number[] {
  const index = pages.indexOf(page);
  return index < 0 ? [page] : pages.slice(Math.max(0, index - 1), index + 2);
}
