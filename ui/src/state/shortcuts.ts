// Which keys mean which action, and how to write them for this platform.

import type { Action } from "./actions";

export const IS_MAC = globalThis.navigator?.userAgent.includes("Mac") ?? false;

/** `Mod` is Ctrl, or Cmd on macOS. The first of an action's shortcuts is the one shown. */
const SHORTCUTS: Record<Action, string[]> = {
  open: ["Mod+O"],
  openFolder: ["Mod+Shift+O"],
  close: ["Mod+W"],
  closeAll: ["Mod+Shift+W"],
  nextDocument: ["Mod+PageDown"],
  previousDocument: ["Mod+PageUp"],
  drawWithLibreOffice: [],
  drawBuiltIn: [],
  export: ["Mod+E"],
  copy: ["Mod+C"],
  selectAll: ["Mod+A"],
  search: ["Mod+F"],
  goTo: ["Mod+G"],
  goBack: ["Alt+←"],
  goForward: ["Alt+→"],
  region: ["S"],
  caret: ["F7"],
  turnRight: ["Mod+R"],
  turnLeft: ["Mod+Shift+R"],
  pageView: ["Space"],
  back: ["Esc"],
  present: ["F5"],
  zoomIn: ["+", "=", "Mod++", "Mod+="],
  zoomOut: ["-", "Mod+-"],
  zoomToFit: ["0", "Mod+0"],
  zoomToWidth: ["2", "Mod+2"],
  actualSize: ["1", "Mod+1"],
  sidebar: ["F9"],
  notes: ["N"],
  memory: ["Mod+Shift+M"],
  settings: ["Mod+,"],
  keys: ["?", "F1"],
};

type Press = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "shiftKey" | "altKey">;

export function holdsMod(event: Pick<Press, "ctrlKey" | "metaKey">): boolean {
  return IS_MAC ? event.metaKey : event.ctrlKey;
}

export function actionFor(press: Press): Action | undefined {
  const key = keyName(press);
  // Shift is part of typing a symbol such as "?", so it counts only with letters.
  const shift = press.shiftKey && /^[A-Z]$/.test(key);
  const pressed = [holdsMod(press) && "Mod", press.altKey && "Alt", shift && "Shift", key]
    .filter(Boolean)
    .join("+");
  return (Object.keys(SHORTCUTS) as Action[]).find((action) => SHORTCUTS[action].includes(pressed));
}

/** Whether WebView2, given this key, would reload, print, search or open a view of its own. */
export function isBrowserKey(press: Press): boolean {
  const key = keyName(press);
  // With Alt too, Ctrl is how Windows reports AltGr, which types characters.
  return /^F[357]$/.test(key) || (press.ctrlKey && !press.altKey && /^[FGJPRSU]$/.test(key));
}

function keyName({ key, code }: Press): string {
  if (key === " ") return "Space";
  if (key === "Escape") return "Esc";
  if (key === "ArrowLeft") return "←";
  if (key === "ArrowRight") return "→";
  if (/^[!-~]$/.test(key)) return key.toUpperCase();
  // On a Korean or Cyrillic layout, a letter goes by its place on the keyboard.
  return code.startsWith("Key") ? code.slice(3) : key;
}

export function keysFor(action: Action): string {
  const keys = (SHORTCUTS[action][0] ?? "").replace(/Page(?=Up|Down)/, "Page ");
  if (!IS_MAC) return keys.replace("Mod", "Ctrl");
  return keys.replace("Mod+Shift+", "⇧⌘").replace("Mod+", "⌘").replace("Alt+", "⌥");
}
