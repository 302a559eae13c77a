// `Cover`: the first page of a PDF that has just arrived, shown before anything else about it.
//
// The page has one thread, and building the list, the grid and the outline takes it longer than a
// worker takes to start, open the file and draw a thumbnail. So that thumbnail is painted first.

import { loadImage, releaseImage } from "../backend/images";

/** A page that takes longer is not worth holding the rest back for. */
const LONGEST_WAIT_MS = 50;

export class Cover {
  readonly id: number;
  /** Set from when it has loaded until it is taken. */
  image = $state.raw<HTMLImageElement>();
  /** Resolves once the image has been painted, has failed or is late. */
  readonly seen: Promise<void>;
  readonly #work = new AbortController();
  #loading: Promise<HTMLImageElement | undefined> | undefined;

  /** `side` is that of the square to fit, in device pixels. */
  constructor(id: number, side: number) {
    const loading = loadImage({ id, side }, this.#work.signal).catch(() => undefined);
    this.id = id;
    this.#loading = loading;
    this.seen = new Promise((resolve) => {
      setTimeout(resolve, LONGEST_WAIT_MS);
      void loading.then((image) => {
        if (this.#loading) this.image = image;
        // A frame's callbacks come just before it is painted.
        if (this.image) requestAnimationFrame(() => setTimeout(resolve));
        else resolve();
      });
    });
  }

  /** Hands the image, which may still be on its way, to the first to ask. */
  take(): Promise<HTMLImageElement | undefined> | undefined {
    const loading = this.#loading;
    this.#loading = this.image = undefined;
    return loading;
  }

  /** Stops the drawing if it is under way, and frees an image that nobody took. */
  discard(): void {
    this.#work.abort();
    void this.take()?.then((image) => image && releaseImage(image));
  }
}
