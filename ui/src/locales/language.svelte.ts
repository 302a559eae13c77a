// The interface's language, and `translations`, with which each feature declares its strings.

export type Language = "en" | "ko";

export const language = $state<{ current: Language }>({ current: "en" });

/**
 * One table of strings that reads in the current language, so whatever shows them follows a change
 * of language. The type checker makes the Korean table match the English one, key for key.
 */
export function translations<Table extends object>(en: Table, ko: NoInfer<Table>): Table {
  const tables = { en, ko };
  return new Proxy(en, { get: (_, key) => tables[language.current][key as keyof Table] });
}

export function systemLanguage(): Language {
  return /^ko\b/.test(navigator.language) ? "ko" : "en";
}
