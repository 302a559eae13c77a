// Page images, which reach the page by URL and by id.
//
// Each is a plain <img>. Unlike a Blob or an ArrayBuffer, an <img> gives its decoded pixels back
// the moment it loses its source, without waiting for the garbage collector.

import { convertFileSrc } from "@tauri-apps/api/core";
import { call } from "./bridge";
import type { Pixels, Region, Urgency } from "./types";

export interface WantedImage {
  id: number;
  revision: number;
  page: number;
  /** The size of the whole page. */
  pixels: Pixels;
  region: Region | null;
  priority: Urgency;
}

/** Names a request, for abandoning it. A page that loads again must not reuse one. */
let nextTicket = Date.now() % 1e9;
let abandoned: number[] = [];

/** Resolves once the image can be painted. Aborting withdraws the work from the renderer. */
export async function loadImage(
  wanted: WantedImage,
  signal: AbortSignal,
): Promise<HTMLImageElement> {
  signal.throwIfAborted();
  const ticket = nextTicket++;
  const image = new Image();
  image.alt = "";
  image.draggable = false;
  image.src = address(ticket, wanted);
  try {
    await arrival(image, signal);
    // Only now, and never interrupted: if an image loses its source while it is being decoded,
    // WebKit keeps the unsettled promise for good, with all that its callbacks can reach.
    await image.decode();
    return image;
  } catch (reason) {
    if (!image.complete) abandon(ticket);
    releaseImage(image);
    throw reason;
  }
}

export function releaseImage(image: HTMLImageElement): void {
  image.remove();
  image.removeAttribute("src");
}

/** As `ImageRequest` in the shell reads it. It is short because WebKit remembers every URL. */
function address(ticket: number, wanted: WantedImage): string {
  const { id, revision, page, pixels, region, priority } = wanted;
  const part = region ? [region.x, region.y, region.width, region.height] : [];
  const fields = [priority, ticket, id, revision, page, pixels.width, pixels.height, ...part];
  return convertFileSrc(fields.join("-"), "page");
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

/** A web view does not tell the shell when it stops a load, so this does, a screenful at a time. */
function abandon(ticket: number): void {
  if (abandoned.push(ticket) > 1) return;
  queueMicrotask(() => {
    void call("abandon_images", { tickets: abandoned });
    abandoned = [];
  });
}
