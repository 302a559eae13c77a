// Whole steps, such as turning a page, from a wheel or a touchpad.

/** One notch of a wheel goes past this; a touchpad gets there in many small steps. */
const TRAVEL = 40;
/** A flick of a touchpad coasts on, and must not turn a dozen pages. */
const REST_MS = 140;

export function wheelSteps(turn: (distance: number) => void): (event: WheelEvent) => void {
  let travelled = 0;
  let turnedAt = -Infinity;
  return ({ deltaY, timeStamp }) => {
    if (timeStamp - turnedAt < REST_MS) return;
    travelled += deltaY;
    if (Math.abs(travelled) < TRAVEL) return;
    turn(Math.sign(travelled));
    travelled = 0;
    turnedAt = timeStamp;
  };
}
