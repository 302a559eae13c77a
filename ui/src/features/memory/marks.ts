// The timeline's marks, in shapes and in words.

import { Circle, Minus, Plus, Square, Triangle, type IconNode } from "lucide";
import type { Mark, MarkedDocuments, MarkKind } from "../../backend/types";
import { t } from "../../locales/memory";

export interface Sign {
  icon: IconNode;
  /** Documents, leases and PDFium's own life each have a row. */
  row: number;
  /** A beginning stands just before its moment and an end just after, so neither hides the other. */
  ends: boolean;
}

/** Marks differ in shape, so that none is told by colour alone. */
export const SIGNS: Record<MarkKind, Sign> = {
  open: { icon: Plus, row: 0, ends: false },
  close: { icon: Minus, row: 0, ends: true },
  acquire: { icon: Triangle, row: 1, ends: false },
  release: { icon: Triangle, row: 1, ends: true },
  initialisation: { icon: Circle, row: 2, ends: false },
  teardown: { icon: Square, row: 2, ends: true },
};

export function nameDocuments({ names, more }: MarkedDocuments): string {
  return more ? t.andOthers(names.join(", ")) : names.join(", ");
}

/** What happened, who held the lease, for which documents and for how long. */
export function describeMark({ kind, lease, documents }: Mark): string {
  const held = lease && (lease.seconds === null ? t.stillHeld : t.heldFor(lease.seconds));
  const parts = [t.marks[kind], lease && t.holders[lease.holder], nameDocuments(documents), held];
  return parts.filter(Boolean).join(" · ");
}
