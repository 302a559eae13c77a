// Why a search found nothing in a document, and where else it did.

import { t } from "../../locales/pages";
import { documents } from "../../state/documents.svelte";
import type { Reader } from "../../state/reader.svelte";
import { search } from "../../state/search.svelte";

export function explainNoMatches({ id, all, isDeck }: Reader): string {
  const withoutText = search.outcomes.get(id)?.pagesWithoutText ?? 0;
  const others = documents.listed.length - 1;
  const parts = [
    withoutText > 0 && t.withoutText(withoutText, all.length, isDeck),
    others > 0 && t.foundElsewhere(others),
  ];
  return parts.filter(Boolean).join(" ");
}
