// The harness that window tests and benchmarks import. Each test gets a desktop of its own, so
// several can run at once, and none leaves a process or a file behind.
//
//   test("a dropped PDF shows its pages", async (t) => {
//     const app = await openApp(t);
//     await app.drop(await writePdf(join(app.desktop.home, "report.pdf"), 3));
//     await app.find("img");
//   });

import { App } from "./app.js";
import { Desktop } from "./desktop.js";

export { seriousFindings } from "./accessibility.js";
export { App, binary, repository } from "./app.js";
export { Desktop } from "./desktop.js";
export { answerFileDialog, cancelFileDialog } from "./dialogs.js";
export { imageInfo, readImage } from "./images.js";
export { pageColor, writePdf } from "./pdf.js";
export { isAlive, privateBytes, processTree, readProc } from "./proc.js";
export { captureScreen } from "./screen.js";
export { sleep, waitFor } from "./wait.js";
export { Compositor } from "./wayland.js";

/** A desktop that closes when the test `t` ends. `options` are those of `Desktop.start`. */
export async function openDesktop(t, options) {
  const desktop = await Desktop.start(options);
  t.after(() => desktop.close());
  return desktop;
}

/** The app on a desktop of its own. `options` are those of `Desktop.start` and `App.launch`. */
export async function openApp(t, options) {
  return App.launch(await openDesktop(t, options), options);
}
