// The ways that documents arrive, and what the window says about those that cannot be shown.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { writeDeck, writeOdp } from "./deck.js";
import {
  answerFileDialog,
  App,
  binary,
  openApp,
  openDesktop,
  waitFor,
  writePdf,
} from "./harness/index.js";
import {
  click,
  clickButton,
  closeDialog,
  closeLast,
  drawn,
  eventually,
  exported,
  focused,
  onScreen,
  openSheet,
  openWith,
  readSettings,
  settingsFile,
} from "./steps.js";

const listed = (app, names) =>
  eventually(app, names, () =>
    [...document.querySelectorAll(".document .name")].map((it) => it.textContent),
  );

test("documents arrive", async (t) => {
  const app = await openApp(t);
  const { desktop } = app;
  const first = await writePdf(join(desktop.home, "first.pdf"), 1);
  await writePdf(join(desktop.home, "둘째 #2.pdf"), 2);
  await app.find("h1");

  await t.test("from the file dialog", async () => {
    await app.press("ctrl+o");
    await answerFileDialog(desktop, first);
    await onScreen(app, 1);
    await desktop.findWindow("_NET_WM_NAME", /first\.pdf/);
  });

  await t.test("from a second launch, which exits, and never twice", async () => {
    await desktop.run(binary("deckle-desktop"), ["둘째 #2.pdf", "first.pdf"], {
      cwd: desktop.home,
    });
    await listed(app, ["first.pdf", "둘째 #2.pdf"]);
    await onScreen(app, 2);
    assert.deepEqual(await desktop.windows(), [app.window]);
  });

  await t.test("from the recent files, which can be cleared and switched off", async () => {
    await closeLast(app, "ctrl+shift+w");
    await clickButton(app, "first.pdf", ".recent");
    await listed(app, ["first.pdf"]);
    await closeLast(app);
    await clickButton(app, "Clear", ".recent");
    await waitFor("the list to empty", () => readSettings(desktop).recent.length === 0);

    await app.press("ctrl+comma");
    await click(app, 'input[name="rememberRecent"]');
    await waitFor(
      "the switch to be saved",
      () => !readSettings(desktop).preferences.rememberRecent,
    );
    await closeDialog(app);
    await app.drop(first);
    await drawn(app, 1);
    await closeLast(app);
    assert.deepEqual(await app.all(".recent"), []);
    assert.doesNotMatch(readFileSync(settingsFile(desktop), "utf8"), /first/);
  });
});

test("bad and locked files", async (t) => {
  const password = " open sesame ";
  const { app, folder } = await openWith(t, async (folder) => {
    await writePdf(join(folder, "a-locked.pdf"), 2, { password });
    writeFileSync(join(folder, "b-login.pdf"), "<!DOCTYPE html><html><body>Sign in</body></html>");
    await writePdf(join(folder, "c-good.pdf"), 1);
    return folder;
  });

  await t.test("never stop the others, and the export says why", async () => {
    await app.find(".document", "Locked");
    await app.find(".document", "This is a web page");
    await clickButton(app, "Export all");
    await clickButton(app, "Export", "dialog");
    await exported(app);
    assert.equal(readdirSync(join(folder, "c-good")).length, 1);
    await clickButton(app, "2 problems");
    await app.find(".report li", "It is protected by a password.");
    await app.find(".report li", "b-login.pdf");
    await closeDialog(app);
  });

  await t.test("a locked one is unlocked in place, and its password is kept nowhere", async () => {
    await click(app, 'input[type="password"]');
    await app.type(password.trim());
    await app.press("Return");
    await app.find('[role="alert"]', "That password is wrong");
    await focused(app, 'input[type="password"]');
    await app.type(password);
    await app.press("Return");
    await onScreen(app, 2);
    await app.press("Right");
    await openSheet(app);
    await app.find(".outcome", "1 image");
    await closeDialog(app);
    assert.doesNotMatch(app.log + readFileSync(settingsFile(app.desktop), "utf8"), /sesame/);
  });

  await t.test("an error is in the chosen language, and goes when the file is mended", async () => {
    await click(app, await app.find(".document", "b-login.pdf"));
    await app.find("main h2", "This is a web page");
    await app.press("ctrl+comma");
    await click(app, 'input[value="ko"]');
    await app.press("Escape");
    await app.find("main h2", "웹 페이지입니다");
    await writePdf(join(folder, "b-login.pdf"), 3);
    await onScreen(app, 3);
  });
});

test("without LibreOffice an ODP says how to get it, and PDFs still open", async (t) => {
  const write = async (folder) => [
    await writeOdp(folder, "talk", 2),
    await writePdf(join(folder, "book.pdf"), 2),
  ];
  const { app } = await openWith(t, write, { env: { DECKLE_SOFFICE: "/nowhere/soffice" } });
  await app.find("main h2", "This deck needs LibreOffice Impress");
  await app.find("main p", "libreoffice.org");
  await app.press("ctrl+w");
  await onScreen(app, 2);
});

test("a PPTX needs no LibreOffice, can be handed to it, and can be taken back", async (t) => {
  const write = (folder) => writeDeck(join(folder, "talk.pptx"), 2);
  const { app } = await openWith(t, write, { env: { DECKLE_SOFFICE: "/nowhere/soffice" } });
  await onScreen(app, 2);

  await app.click(".document", { button: 3 });
  await waitFor("the menu", () =>
    app.desktop.xdotool("search", "--onlyvisible", "--name", "^deckle-desktop$"),
  );
  await app.press("Down", "Down", "Return");
  await app.find("main h2", "This deck needs LibreOffice Impress");
  await clickButton(app, "Draw with Deckle");
  await onScreen(app, 2);
});

test("a conversion can be cancelled and tried again", async (t) => {
  const desktop = await openDesktop(t);
  // The real LibreOffice, held back until the test lets it go.
  const office = desktop.folder("office");
  const script = `#!/bin/sh\nuntil [ -e "${office}/go" ]; do sleep 0.1; done\nexec soffice "$@"\n`;
  writeFileSync(join(office, "soffice"), script, { mode: 0o755 });
  const args = [await writeOdp(desktop.home, "talk", 2)];
  const app = await App.launch(desktop, { args, env: { DECKLE_SOFFICE: join(office, "soffice") } });

  await app.find('.document[data-status="converting"]');
  await clickButton(app, "Cancel", "footer");
  await app.find("main h2", "Cancelled");
  const isOffice = ({ args }) => args.some((arg) => arg.includes("soffice"));
  await waitFor("LibreOffice to be gone", () => !app.processes().some(isOffice));

  writeFileSync(join(office, "go"), "");
  await clickButton(app, "Try again");
  await app.find('.document[data-status="ready"]', "2 slides");
  await drawn(app, 2);
});
