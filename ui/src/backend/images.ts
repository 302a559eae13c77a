// Page images, which reach the page by URL and by id.
//
// Each is a plain <img>. Unlike a Blob or an ArrayBuffer, an <img> gives its decoded pixels back
// the moment it loses its source, without waiting for the garbage collector.

import { convertFileSrc } from "@tauri-apps/api/core";
import { call } from "./bridge";
import type { ImageRequest, Wanted } from "./types";

// A reloaded page must not reuse the tickets of requests that are still under way.
let nextTicket = Date.now();
let abandoned: number[] = [];

/** Resolves once the image can be painted. Aborting withdraws the work from the renderer. */
export async function loadImage(wanted: Wanted, signal: AbortSignal): Promise<HTMLImageElement> {
  signal.throwIfAborted();
  const request: ImageRequest = { wanted, ticket: nextTicket++ };
  const image = new Image();
  image.alt = "";
  image.draggable = false;
  image.src = convertFileSrc(JSON.stringify(request), "page");

  return new Promise((resolve, reject) => {
    const withdraw = (): void => {
      releaseImage(image);
      abandon(request.ticket);
      // WebKit never settles the decoding of an image that has lost its source.
      reject(signal.reason);
    };
    signal.addEventListener("abort", withdraw);
    void image
      .decode()
      .then(() => resolve(image), reject)
      .finally(() => signal.removeEventListener("abort", withdraw));
  });
}

export function releaseImage(image: HTMLImageElement): void {
  image.remove();
  image.removeAttribute("src");
}

/** A web view does not tell the shell when it stops a load, so this does, a screenful at a time. */
function abandon(ticket: number): void {
  if (abandoned.push(ticket) > 1) return;
  queueMicrotask(() => {
    void call("abandon_images", { tickets: abandoned });
    abandoned = [];
  });
}
