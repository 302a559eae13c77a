<!-- The export options that most people never change. It starts open if any is in use. -->
<script lang="ts">
  import { ChevronDown, ChevronRight } from "lucide";
  import { untrack } from "svelte";
  import Icon from "../../components/Icon.svelte";
  import { t } from "../../locales/export";
  import Check from "./Check.svelte";
  import { offers, type Draft } from "./draft";
  import NumberField from "./NumberField.svelte";
  import Row from "./Row.svelte";

  let { draft = $bindable() }: { draft: Draft } = $props();

  const { trim, pad, transparent, noAnnotations, name, jobs, timeout } = untrack(() => draft);
  let open = $state([trim, pad, transparent, noAnnotations, name, jobs, timeout].some(Boolean));
  const has = $derived(offers(draft));
</script>

<button type="button" class="more quiet small" aria-expanded={open} onclick={() => (open = !open)}>
  <Icon icon={open ? ChevronDown : ChevronRight} size={14} />{t.more}
</button>

{#if open}
  {#if has.pages}
    <Row label={t.picture}>
      <div class="line wraps">
        {#if has.pixels}<Check name="trim" label={t.trim} bind:checked={draft.trim} />{/if}
        {#if has.pad}<Check name="pad" label={t.pad} bind:checked={draft.pad} />{/if}
        {#if has.transparent}
          <Check name="transparent" label={t.transparent} bind:checked={draft.transparent} />
        {/if}
        <Check name="noAnnotations" label={t.noAnnotations} bind:checked={draft.noAnnotations} />
      </div>
    </Row>
  {/if}

  {#if has.looseFiles}
    <Row label={t.names}>
      <div class="line">
        <input
          type="text"
          name="name"
          spellcheck="false"
          aria-label={t.names}
          placeholder={"{stem}-{page}"}
          bind:value={() => draft.name ?? "", (name) => (draft.name = name || null)}
        />
        <span class="muted selectable">{"{stem} {page} {title} {label}"}</span>
      </div>
    </Row>
  {/if}

  <Row label={t.limits}>
    <div class="line">
      {t.jobs}
      <NumberField label={t.jobs} max={256} placeholder={t.automatic} bind:value={draft.jobs} />
      <span></span>
      {t.timeout}
      <NumberField
        label={t.timeout}
        fractions
        placeholder={t.automatic}
        bind:value={draft.timeout}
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
