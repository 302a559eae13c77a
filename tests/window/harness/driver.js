// Starting a program under tauri-driver and WebKitWebDriver, on free loopback ports.

import { once } from "node:events";
import { createServer } from "node:net";

import { Builder } from "selenium-webdriver";

import { processTree } from "./proc.js";

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => String(server.address().port));
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** @returns the driver's `program`, the WebDriver `session` and the `pid` of `binary` */
export async function startDriven(desktop, binary, args, options) {
  const [port, nativePort] = await freePorts(2);
  const program = desktop.start(
    "tauri-driver",
    ["--port", port, "--native-port", nativePort],
    options,
  );
  const server = `http://127.0.0.1:${port}`;
  await program.until("it answered", () =>
    fetch(`${server}/status`).then(
      (response) => response.ok,
      () => false,
    ),
  );

  const session = await new Builder()
    .disableEnvironmentOverrides()
    .usingServer(server)
    .withCapabilities({ browserName: "wry", "tauri:options": { application: binary, args } })
    .build();
  await session.manage().setTimeouts({ script: 120_000 });

  // By name, since `binary` may be a script that becomes the app.
  const { pid } = processTree(program.pid).find(({ name }) => name === "deckle-desktop");
  return { program, session, pid };
}
