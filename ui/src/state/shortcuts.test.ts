import { expect, test } from "vitest";
import { actionFor, isBrowserKey } from "./shortcuts";

const PLAIN = { ctrlKey: false, metaKey: false, shiftKey: false, altKey: false };
const MOD = { ctrlKey: true, metaKey: true };

test.each([
  ["a Korean layout", { ...MOD, key: "ㄷ", code: "KeyE" }, "export"],
  ["a Dvorak layout", { ...MOD, key: "e", code: "KeyD" }, "export"],
  ["Caps Lock", { ...MOD, key: "W", code: "KeyW" }, "close"],
  ["Shift with a letter", { ...MOD, shiftKey: true, key: "W", code: "KeyW" }, "closeAll"],
  ["Shift that types a symbol", { shiftKey: true, key: "?", code: "Slash" }, "keys"],
  ["AltGr", { ...MOD, altKey: true, key: "€", code: "KeyE" }, undefined],
])("keys are understood with %s", (_, press, action) => {
  expect(actionFor({ ...PLAIN, ...press })).toBe(action);
});

test.each([
  ["Ctrl+P", { ctrlKey: true, key: "p", code: "KeyP" }, true],
  ["Ctrl+R on a Korean layout", { ctrlKey: true, key: "ㄱ", code: "KeyR" }, true],
  ["F3", { key: "F3", code: "F3" }, true],
  ["Ctrl+V", { ctrlKey: true, key: "v", code: "KeyV" }, false],
  ["AltGr+S", { ctrlKey: true, altKey: true, key: "ś", code: "KeyS" }, false],
])("whether %s is kept from the web view", (_, press, isKept) => {
  expect(isBrowserKey({ ...PLAIN, ...press })).toBe(isKept);
});
