// Page images. Each is ordered from the shell under a ticket, and fetched from that ticket's URL.
//
// Each is a plain <img>. Unlike a Blob or an ArrayBuffer, an <img> gives its decoded pixels back
// the moment it loses its source, without waiting for the garbage collector.

import { convertFileSrc } from "@tauri-apps/api/core";
import { orderImages } from "./commands";
import { Tickets } from "./tickets";
import type { ImageOrder, WantedImage } from "./types";

// WebKitGTK remembers every URL that it has loaded, so there the same ones go round. Other web
// views may answer a URL that they know from a cache, whatever its headers say.
const tickets = new Tickets(navigator.userAgent.includes("Linux") ? 1024 : 2 ** 32);
const ticketOf = new WeakMap<HTMLImageElement, number>();

/** What has yet to be told to the shell, which hears of a screenful at a time. */
let batch: { orders: ImageOrder[]; withdrawn: number[]; sent: Promise<void> } | undefined;

interface Order {
  ticket: number;
  sent: Promise<void>;
}

/** What was ordered ahead and has not been loaded yet. */
const ahead = new Map<string, Order>();
const keyOf = (wanted: WantedImage): string => JSON.stringify(wanted);

/**
 * Has these drawn while the interface is still busy making room for them. The function that it
 * returns withdraws those that were not wanted after all.
 */
export function orderAhead(images: WantedImage[]): () => void {
  const orders = images.map((wanted) => ({ ticket: tickets.take(), wanted }));
  const sent = orderImages(orders, []);
  const made = orders.map(({ ticket, wanted }) => [keyOf(wanted), { ticket, sent }] as const);
  for (const [key, order] of made) ahead.set(key, order);
  return () => {
    for (const [key, order] of made.filter(([key, order]) => ahead.get(key) === order)) {
      ahead.delete(key);
      nextBatch().withdrawn.push(order.ticket);
      tickets.giveBack(order.ticket);
    }
  };
}

function claim(wanted: WantedImage): Order | undefined {
  const found = ahead.get(keyOf(wanted));
  ahead.delete(keyOf(wanted));
  return found;
}

function order(wanted: WantedImage): Order {
  const [ticket, { orders, sent }] = [tickets.take(), nextBatch()];
  orders.push({ ticket, wanted });
  return { ticket, sent };
}

/** Resolves once the image can be painted. Aborting withdraws the work from the renderer. */
export async function loadImage(
  wanted: WantedImage,
  signal: AbortSignal,
): Promise<HTMLImageElement> {
  signal.throwIfAborted();
  const { ticket, sent } = claim(wanted) ?? order(wanted);
  const image = new Image();
  image.alt = "";
  image.draggable = false;
  ticketOf.set(image, ticket);
  try {
    await sent;
    signal.throwIfAborted();
    image.src = convertFileSrc(String(ticket), "page");
    await arrival(image, signal);
    // Only now, and never interrupted: if an image loses its source while it is being decoded,
    // WebKit keeps the unsettled promise for good, with all that its callbacks can reach.
    await image.decode();
    return image;
  } catch (reason) {
    // A web view does not tell the shell when it stops a load.
    nextBatch().withdrawn.push(ticket);
    releaseImage(image);
    throw reason;
  }
}

export function releaseImage(image: HTMLImageElement): void {
  image.remove();
  image.removeAttribute("src");
  const ticket = ticketOf.get(image);
  if (ticketOf.delete(image) && ticket !== undefined) tickets.giveBack(ticket);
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

function arrival(image: HTMLImageElement, signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const end = (event: Event): void => {
      image.removeEventListener("load", end);
      image.removeEventListener("error", end);
      signal.removeEventListener("abort", end);
      (event.type === "load" ? resolve : reject)(event.type);
    };
    image.addEventListener("load", end);
    image.addEventListener("error", end);
    signal.addEventListener("abort", end);
  });
}
