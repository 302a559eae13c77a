// Answering GTK's file dialogs from the keyboard.

import { waitFor } from "./wait.js";

async function focusDialog(desktop) {
  const dialog = await desktop.findWindow("WM_WINDOW_ROLE", /GtkFileChooserDialog/);
  await desktop.focus(dialog);
  return dialog;
}

/** GTK ignores a key that arrives while it is still looking a path up, so press until it closes. */
function pressUntilClosed(desktop, dialog, key) {
  const isClosed = async () => !(await desktop.windows()).includes(dialog);
  return waitFor("the file dialog to close", async () => {
    if (await isClosed()) return true;
    await desktop.press(key);
    return waitFor("the key to act", isClosed, { timeout: 3000 });
  });
}

/** Waits for an open, save or folder dialog, and chooses the absolute `path` in it. */
export async function answerFileDialog(desktop, path) {
  const dialog = await focusDialog(desktop);
  // Pasted rather than typed, because GTK's completion would race with the keys.
  const script = 'printf %s "$1" | xclip -quiet -selection clipboard';
  const owner = desktop.start("sh", ["-c", script, "sh", path]);
  await waitFor("the path to be copied", async () => {
    return String(await desktop.clipboard("UTF8_STRING")) === path;
  });
  // A folder dialog takes no typed path while it lists recent files, so go home first.
  await desktop.press("alt+Home", "ctrl+l", "ctrl+a", "ctrl+v");
  await pressUntilClosed(desktop, dialog, "Return");
  await owner.stop();
}

export async function cancelFileDialog(desktop) {
  await pressUntilClosed(desktop, await focusDialog(desktop), "Escape");
}
