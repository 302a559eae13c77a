// The timeline's marks, in shapes and in words.

import { Circle, Minus, Plus, Square, Triangle, type IconNode } from "lucide";
import type { Mark, MarkedDocuments, MarkKind } from "../../backend/types";
import { t } from "../../locales/memory";

/** Marks differ in shape, so that none is told by colour alone. Each kind has a row, in this order. */
export const SIGNS: Record<MarkKind, IconNode> = {
  open: Plus,
  close: Minus,
  acquire: Triangle,
  release: Triangle,
  initialisation: Circle,
  teardown: Square,
};

export const KINDS = Object.keys(SIGNS) as MarkKind[];

export function nameDocuments({ names, more }: MarkedDocuments): string {
  return more ? t.andOthers(names.join(", ")) : names.join(", ");
}

/** What happened, who held the lease, for which documents and for how long. */
export function describeMark({ kind, lease, documents }: Mark): string {
  const held = lease && (lease.seconds === null ? t.stillHeld : t.heldFor(lease.seconds));
  const parts = [t.marks[kind], lease && t.holders[lease.holder], nameDocuments(documents), held];
  return parts.filter(Boolean).join(" · ");
}
