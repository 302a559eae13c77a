// Orders for page images. The shell begins to draw one as soon as it is ordered under a ticket.

import { orderImages } from "./commands";
import { Tickets } from "./tickets";
import type { ImageOrder, WantedImage } from "./types";

export interface Order {
  ticket: number;
  /** Resolves once the shell knows the ticket. */
  sent: Promise<void>;
}

// WebKitGTK remembers every URL that it has loaded, so there the same ones go round. Other web
// views may answer a URL that they know from a cache, whatever its headers say.
export const tickets = new Tickets(navigator.userAgent.includes("Linux") ? 1024 : 2 ** 32);

/** What has yet to be told to the shell, which hears of a screenful at a time. */
let batch: { orders: ImageOrder[]; withdrawn: number[]; sent: Promise<void> } | undefined;

/** The orders that were placed ahead, and that nothing has asked for yet. */
const ahead = new Map<string, Order>();

/** Takes over the order that was placed ahead for this image, or else places one. */
export function order(wanted: WantedImage): Order {
  const key = keyOf(wanted);
  const placed = ahead.get(key);
  ahead.delete(key);
  if (placed) return placed;
  const [ticket, { orders, sent }] = [tickets.take(), nextBatch()];
  orders.push({ ticket, wanted });
  return { ticket, sent };
}

/**
 * Has these drawn while the interface is still busy making room for them. The function that it
 * returns withdraws those that nothing has asked for.
 */
export function orderAhead(images: WantedImage[]): () => void {
  const orders = images.map((wanted) => ({ ticket: tickets.take(), wanted }));
  // A batch would wait for the interface.
  const sent = orderImages(orders, []);
  for (const { ticket, wanted } of orders) ahead.set(keyOf(wanted), { ticket, sent });
  return () => {
    for (const { ticket, wanted } of orders.splice(0)) {
      if (!ahead.delete(keyOf(wanted))) continue;
      withdraw(ticket);
      tickets.giveBack(ticket);
    }
  };
}

export function withdraw(ticket: number): void {
  nextBatch().withdrawn.push(ticket);
}

function keyOf({ id, revision, page, step, pixels, region }: WantedImage): string {
  return JSON.stringify([id, revision, page, step, pixels.width, pixels.height, region]);
}

function nextBatch(): NonNullable<typeof batch> {
  if (batch) return batch;
  const [orders, withdrawn]: [ImageOrder[], number[]] = [[], []];
  const sent = Promise.resolve().then(() => {
    batch = undefined;
    return orderImages(orders, withdrawn);
  });
  return (batch = { orders, withdrawn, sent });
}
