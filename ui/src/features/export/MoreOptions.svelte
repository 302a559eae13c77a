<!-- The export options that most people never change. It starts open if any is in use. -->
<script lang="ts">
  import { ChevronDown, ChevronRight } from "lucide";
  import type { ExportOptions } from "../../backend/types";
  import Icon from "../../components/Icon.svelte";
  import { t } from "../../locales/export";
  import NumberField from "./NumberField.svelte";
  import Row from "./Row.svelte";

  let { options = $bindable() }: { options: ExportOptions } = $props();

  const SHEET_COLUMNS = 4;

  const { gray, transparent, noAnnotations, sheet, name, jobs, timeout } = options;
  let open = $state([gray, transparent, noAnnotations, sheet, name, jobs, timeout].some(Boolean));
</script>

<button type="button" class="more quiet small" aria-expanded={open} onclick={() => (open = !open)}>
  <Icon icon={open ? ChevronDown : ChevronRight} size={14} />{t.more}
</button>

{#if open}
  <Row label={t.picture}>
    <div class="line wraps">
      <label class="check">
        <input type="checkbox" name="gray" bind:checked={options.gray} />{t.gray}
      </label>
      <label class="check">
        <input
          type="checkbox"
          name="transparent"
          disabled={options.format === "jpeg"}
          bind:checked={options.transparent}
        />{t.transparent}
      </label>
      <label class="check">
        <input type="checkbox" name="noAnnotations" bind:checked={options.noAnnotations} />
        {t.noAnnotations}
      </label>
    </div>
  </Row>

  <Row label={t.layout}>
    <div class="line">
      <label class="check">
        <input
          type="checkbox"
          name="sheet"
          bind:checked={
            () => options.sheet !== null, (on) => (options.sheet = on ? SHEET_COLUMNS : null)
          }
        />{t.sheet}
      </label>
      {#if options.sheet !== null}
        <NumberField label={t.columns} max={1000} bind:value={options.sheet} />
        <span class="muted">{t.columnsExplained}</span>
      {/if}
    </div>
  </Row>

  <Row label={t.names}>
    <div class="line">
      <input
        type="text"
        name="name"
        spellcheck="false"
        aria-label={t.names}
        placeholder={"{stem}-{page}"}
        bind:value={() => options.name ?? "", (name) => (options.name = name || null)}
      />
      <span class="muted selectable">{"{stem} {page} {title} {label}"}</span>
    </div>
  </Row>

  <Row label={t.limits}>
    <div class="line">
      {t.jobs}
      <NumberField label={t.jobs} max={256} placeholder={t.automatic} bind:value={options.jobs} />
      <span></span>
      {t.timeout}
      <NumberField
        label={t.timeout}
        fractions
        placeholder={t.automatic}
        bind:value={options.timeout}
      />
    </div>
  </Row>
{/if}

<style>
  button.more {
    gap: 2px;
    margin-left: -6px;
    padding-left: 2px;
    color: var(--accent-text);
    font-size: inherit;
  }

  .more[aria-expanded="true"] {
    margin-bottom: 6px;
  }
</style>
