// The one short message that floats over the window, such as "Copied slide 7".

import type { Fault } from "../backend/types";
import { explain } from "../locales/faults";

const SHOWN_MS = 2500;
const FAILURE_SHOWN_MS = 8000;

class Notices {
  current = $state.raw<{ text: string; failed: boolean } | null>(null);
  #timer: number | undefined;

  tell(text: string, failed = false): void {
    this.current = { text, failed };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.current = null), failed ? FAILURE_SHOWN_MS : SHOWN_MS);
  }

  readonly fail = (fault: Fault): void => {
    if (fault.code !== "cancelled") this.tell(explain(fault).join(" "), true);
  };
}

export const notices = new Notices();
