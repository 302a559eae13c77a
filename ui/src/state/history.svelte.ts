// `History`: the places that links and jumps led away from, for Back and Forward.

export interface Place {
  page: number;
  /** How far down the page the top of the view is, as a fraction of the page's height. */
  top: number;
}

const MOST_KEPT = 100;

export class History {
  back = $state.raw<Place[]>([]);
  forward = $state.raw<Place[]>([]);

  leave(place: Place): void {
    this.back = [...this.back.slice(1 - MOST_KEPT), place];
    this.forward = [];
  }

  /** The place one step in a direction from `here`, if there is one. */
  travel(direction: "back" | "forward", here: Place): Place | undefined {
    const place = this[direction].at(-1);
    if (!place) return undefined;
    const opposite = direction === "back" ? "forward" : "back";
    this[direction] = this[direction].slice(0, -1);
    this[opposite] = [...this[opposite], here];
    return place;
  }
}
