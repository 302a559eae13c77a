<!-- The size of exported images: a preset, or a figure in one of four ways. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Size } from "../../backend/types";
  import Segmented from "../../components/Segmented.svelte";
  import { t } from "../../locales/export";
  import NumberField from "./NumberField.svelte";
  import { PRESET_NAMES, PRESETS, presetOf, wayOf, WAYS, type Preset, type Way } from "./sizes";

  interface Props {
    /** `null` is the standard size, which the engine chooses to suit the layout. */
    size: Size | null;
    isSheet: boolean;
  }

  let { size = $bindable(), isSheet }: Props = $props();

  let preset = $state<Preset | "custom">(
    untrack(() => (size ? (presetOf(size) ?? "custom") : "standard")),
  );
  // Stored settings may spell the standard size out.
  if (untrack(() => preset) === "standard") size = null;

  function choose(choice: typeof preset): void {
    preset = choice;
    if (choice === "custom") size ??= structuredClone(WAYS.dpi);
    else size = choice === "standard" ? null : structuredClone(PRESETS[choice]);
  }
</script>

<Segmented
  label={t.size}
  value={preset}
  choices={[...PRESET_NAMES, "custom" as const].map((value) => ({
    value,
    ...t.presets[value],
    ...(isSheet && value === "standard" && { detail: t.standardOnSheet }),
  }))}
  onchange={choose}
/>

{#if preset === "custom" && size}
  <div class="line">
    <select
      aria-label={t.sizeBy}
      value={wayOf(size)}
      onchange={(event) => (size = structuredClone(WAYS[event.currentTarget.value as Way]))}
    >
      {#each Object.entries(t.ways) as [way, label] (way)}
        <option value={way}>{label}</option>
      {/each}
    </select>
    {#if "dpi" in size}
      <NumberField label={t.ways.dpi} fractions bind:value={size.dpi} /> DPI
    {:else if "width" in size}
      <NumberField label={t.ways.width} bind:value={size.width} /> px
    {:else if "height" in size}
      <NumberField label={t.ways.height} bind:value={size.height} /> px
    {:else}
      <NumberField label={t.ways.width} bind:value={size.fit.width} /> ×
      <NumberField label={t.ways.height} bind:value={size.fit.height} /> px
    {/if}
  </div>
{/if}
