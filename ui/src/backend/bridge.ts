// The two ways to reach the shell. Nothing outside this folder imports Tauri.

import { Channel, invoke } from "@tauri-apps/api/core";

/** Runs a command of the shell. It rejects with a `Fault`. */
export function call<Reply = void>(
  command: string,
  parameters: Record<string, unknown> = {},
): Promise<Reply> {
  return invoke<Reply>(command, parameters);
}

/** A parameter through which a command sends messages, in order, for as long as it keeps it. */
export function channel<Message>(receive: (message: Message) => void): Channel<Message> {
  return new Channel<Message>(receive);
}
