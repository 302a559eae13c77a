// Following the pointer from a press to its release, wherever it goes in between.

interface Follower {
  move?: (event: PointerEvent) => void;
  release?: () => void;
}

/** Returns a function that stops following early, without calling `release`. */
export function followPointer({ move, release }: Follower): () => void {
  const following = new AbortController();
  const { signal } = following;
  const end = (): void => {
    following.abort();
    release?.();
  };
  if (move) addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
  return () => following.abort();
}
