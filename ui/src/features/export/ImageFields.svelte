<!-- The size, format and colours of exported images. -->
<script lang="ts">
  import type { Format } from "../../backend/types";
  import Segmented from "../../components/Segmented.svelte";
  import { t } from "../../locales/export";
  import { offers, type Draft } from "./draft";
  import NumberField from "./NumberField.svelte";
  import Row from "./Row.svelte";
  import SizeFields from "./SizeFields.svelte";

  let { draft = $bindable() }: { draft: Draft } = $props();

  const FORMATS: { value: Format; label: string }[] = [
    { value: "png", label: "PNG" },
    { value: "jpeg", label: "JPEG" },
    { value: "webp", label: "WebP" },
    { value: "tiff", label: "TIFF" },
  ];
  const COLOURS = ["colour", "gray", "mono"] as const;

  const has = $derived(offers(draft));
  const colours = $derived(has.mono && draft.mono ? "mono" : draft.gray ? "gray" : "colour");
</script>

<Row label={t.size}><SizeFields bind:size={draft.size} isSheet={draft.kind === "sheet"} /></Row>

<Row label={t.format}>
  <div class="line flows">
    <Segmented
      label={t.format}
      value={draft.format}
      choices={FORMATS}
      onchange={(format) => (draft.format = format)}
    />
    <Segmented
      label={t.colours}
      value={colours}
      choices={COLOURS.filter((value) => value !== "mono" || has.mono).map((value) => ({
        value,
        label: t.colourNames[value],
      }))}
      onchange={(value) => Object.assign(draft, { gray: value === "gray", mono: value === "mono" })}
    />
    {#if has.quality}
      <span class="muted">{t.quality}</span>
      <NumberField label={t.quality} max={100} bind:value={draft.quality} />
    {/if}
  </div>
</Row>

<style>
  .flows {
    flex-wrap: wrap;
  }

  .flows > :global([role="radiogroup"]) {
    flex: auto;
  }
</style>
