// Page images. Each is ordered from the shell under a ticket, and fetched from that ticket's URL.
//
// Each is a plain <img>. Unlike a Blob or an ArrayBuffer, an <img> gives its decoded pixels back
// the moment it loses its source, without waiting for the garbage collector.

import { convertFileSrc } from "@tauri-apps/api/core";
import { order, tickets, withdraw } from "./orders";
import type { WantedImage } from "./types";

const ticketOf = new WeakMap<HTMLImageElement, number>();

/** Resolves once the image can be painted. Aborting withdraws the work from the renderer. */
export async function loadImage(
  wanted: WantedImage,
  signal: AbortSignal,
): Promise<HTMLImageElement> {
  signal.throwIfAborted();
  const { ticket, sent } = order(wanted);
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
    withdraw(ticket);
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
