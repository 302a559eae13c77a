// Checking the interface with axe-core.

import axe from "axe-core";

/** The serious and critical findings in what the app shows now, as one line each. */
export async function seriousFindings(app) {
  await app.evaluate(axe.source);
  const violations = await app.evaluate(async () => (await window.axe.run()).violations);
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
    );
}
