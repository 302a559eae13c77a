// One ESLint configuration for the interface, the window tests and the benchmarks.

import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import svelte from "eslint-plugin-svelte";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["**/target/", "gen/", "ui/dist/"]),
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"] } },
  {
    // Tests and benchmarks run in Node, and send some of their functions to run in the web view.
    ignores: ["ui/src/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  {
    files: ["ui/**/*.{js,ts,svelte}"],
    extends: [typescript.configs.recommended, svelte.configs.recommended],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["ui/**/*.svelte", "ui/**/*.svelte.ts"],
    languageOptions: { parserOptions: { parser: typescript.parser } },
    // The type checker finds undefined names, and unlike this rule it knows the global types.
    rules: { "no-undef": "off" },
  },
  {
    files: ["ui/src/**"],
    ignores: ["ui/src/backend/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [{ group: ["@tauri-apps/*"], message: "Only ui/src/backend talks to Tauri." }],
        },
      ],
    },
  },
);
