<!-- Gives the page the theme and the language of the preferences. -->
<script lang="ts">
  import { MediaQuery } from "svelte/reactivity";
  import { language, systemLanguage } from "../locales/language.svelte";
  import { preferences } from "../state/preferences.svelte";

  const systemIsDark = new MediaQuery("prefers-color-scheme: dark");

  $effect.pre(() => {
    const { theme, language: chosen } = preferences.current;
    const dark = theme === "system" ? systemIsDark.current : theme === "dark";
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    document.documentElement.lang = language.current =
      chosen === "system" ? systemLanguage() : chosen;
  });
</script>
