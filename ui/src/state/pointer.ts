// Following the pointer from a press to its release, wherever it goes in between.
//
// These are mouse events and not pointer events, for two reasons: a finger then scrolls without
// selecting, and WebKit swallows the first `pointerdown` after the desktop has taken over a drag.

interface Follower {
  move?: (event: MouseEvent) => void;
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
  if (move) addEventListener("mousemove", move, { signal });
  addEventListener("mouseup", end, { signal });
  return () => following.abort();
}
