// `preferences`: the choices that outlast the window, and the recent files.

import * as shell from "../backend/commands";
import type { Preferences, RecentFile } from "../backend/types";
import { notices } from "./notices.svelte";

export const THUMBNAIL_WIDTH = { least: 100, most: 460, step: 40 };

class PreferenceStore {
  #current = $state.raw<Preferences | null>(null);
  #saving = false;
  recent = $state.raw<RecentFile[]>([]);

  get loaded(): boolean {
    return this.#current !== null;
  }

  get current(): Preferences {
    if (!this.#current) throw new Error("the preferences have not arrived yet");
    return this.#current;
  }

  set current(preferences: Preferences) {
    this.#current = preferences;
  }

  change(changes: Partial<Preferences>): void {
    this.current = { ...this.current, ...changes };
    void this.#save();
  }

  /** One write at a time, so that they land in order and a dragged slider makes few. */
  async #save(): Promise<void> {
    if (this.#saving) return;
    this.#saving = true;
    let saved: Preferences | undefined;
    while (saved !== this.current) {
      saved = this.current;
      await shell.savePreferences(saved).catch(notices.fail);
    }
    this.#saving = false;
  }
}

export const preferences = new PreferenceStore();
