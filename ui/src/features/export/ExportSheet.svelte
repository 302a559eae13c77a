<!-- The export sheet. Its range starts as the selection, and the selection follows what is typed. -->
<script lang="ts">
  import { untrack } from "svelte";
  import * as shell from "../../backend/shell";
  import type { ExportOptions, ExportPreview, Fault, Format } from "../../backend/types";
  import Dialog from "../../components/Dialog.svelte";
  import Segmented from "../../components/Segmented.svelte";
  import { t as actionText } from "../../locales/actions";
  import { t } from "../../locales/export";
  import { t as pageText } from "../../locales/pages";
  import { exporting } from "../../state/exporting.svelte";
  import { library } from "../../state/library.svelte";
  import { preferences } from "../../state/preferences.svelte";
  import { rangeText } from "../../state/selection";
  import Destination from "./Destination.svelte";
  import MoreOptions from "./MoreOptions.svelte";
  import NumberField from "./NumberField.svelte";
  import Outcome from "./Outcome.svelte";
  import Row from "./Row.svelte";
  import SizeFields from "./SizeFields.svelte";

  const { onclose }: { onclose: () => void } = $props();

  const FORMATS: { value: Format; label: string }[] = [
    { value: "png", label: "PNG" },
    { value: "jpeg", label: "JPEG" },
    { value: "webp", label: "WebP" },
  ];

  const { reader, shown } = $derived(library);
  let all = $state(exporting.suggestsAll);
  let range = $state(rangeText(exporting.suggestedPages));
  let typed = false;
  let onlyRegion = $state(true);
  let draft = $state(structuredClone(preferences.current.export));
  let preview = $state.raw<ExportPreview | null>(null);
  let fault = $state.raw<Fault | null>(null);

  const ids = $derived(all ? library.ids : shown ? [shown.id] : []);
  const hasDecks = $derived(ids.some((id) => library.documents.get(id)?.deck));
  const options: ExportOptions = $derived({
    ...$state.snapshot(draft),
    pages: all || range.trim() === "" ? null : range,
    crop: (!all && onlyRegion && reader?.crop?.area) || null,
    transparent: draft.transparent && draft.format !== "jpeg",
    notes: draft.notes && hasDecks,
  });

  let checked = Promise.resolve();
  $effect(() => {
    if (reader) checked = check(reader.id, options);
  });

  async function check(id: number, asked: ExportOptions): Promise<void> {
    const answer = await shell.exports.preview(id, asked).then(
      ({ plan, selection }) => ({ preview: plan, selection, fault: null }),
      (fault: Fault) => ({ preview: null, selection: null, fault }),
    );
    if (asked !== options) return;
    preview = answer.preview;
    // One document with nothing to give must not hold back the others.
    fault = all && answer.fault?.code === "only-hidden" ? null : answer.fault;
    if (typed && answer.selection && !all) reader?.selectOnly(answer.selection);
  }

  async function submit(): Promise<void> {
    await checked;
    if (fault || exporting.running) return;
    preferences.change({ export: $state.snapshot(draft) });
    void shell.exports.start(ids, options);
    onclose();
  }

  const title = untrack(() =>
    library.ids.length > 1 ? actionText.export : t.title(shown?.name ?? ""),
  );
</script>

<Dialog {title} width={620} {onclose} onsubmit={submit}>
  {#if library.ids.length > 1}
    <Row label={t.documents}>
      <Segmented
        label={t.documents}
        value={all}
        choices={[
          { value: false, label: shown?.name ?? "" },
          { value: true, label: t.allDocuments(library.ids.length) },
        ]}
        onchange={(value) => (all = value)}
      />
    </Row>
  {/if}

  {#if !all}
    <Row label={t.pages(hasDecks)}>
      <div class="line">
        <input
          type="text"
          name="pages"
          spellcheck="false"
          autocomplete="off"
          aria-label={t.pages(hasDecks)}
          aria-invalid={fault?.code === "bad-range" || fault?.code === "page-past-end"}
          placeholder={t.rangeHint}
          data-first
          bind:value={range}
          oninput={() => (typed = true)}
        />
        {#if reader?.crop}
          <label class="check">
            <input type="checkbox" name="region" bind:checked={onlyRegion} />{pageText.onlyRegion}
          </label>
        {/if}
      </div>
    </Row>
  {/if}

  <Row label={t.size}><SizeFields bind:size={draft.size} /></Row>

  <Row label={t.format}>
    <div class="line">
      <Segmented
        label={t.format}
        value={draft.format}
        choices={FORMATS}
        onchange={(format) => (draft.format = format)}
      />
      {#if draft.format !== "png"}
        <span class="quality muted">{t.quality}</span>
        <NumberField label={t.quality} max={100} bind:value={draft.quality} />
      {/if}
    </div>
  </Row>

  <Row label={t.include}>
    <div class="line wraps">
      <label class="check">
        <input type="checkbox" name="text" bind:checked={draft.text} />{t.text}
      </label>
      {#if hasDecks}
        <label class="check">
          <input type="checkbox" name="notes" bind:checked={draft.notes} />{t.notes}
        </label>
        <label class="check">
          <input type="checkbox" name="includeHidden" bind:checked={draft.includeHidden} />
          {t.includeHidden}
        </label>
      {/if}
    </div>
  </Row>

  <Row label={t.saveIn}>
    <Destination {ids} />
    <label class="check">
      <input type="checkbox" name="zip" bind:checked={draft.zip} />{t.zip}
    </label>
  </Row>

  <MoreOptions bind:options={draft} />

  {#snippet footer()}
    <Outcome {preview} {fault} documents={ids.length} isSheet={options.sheet !== null} />
    <button type="button" onclick={onclose}>{actionText.cancel}</button>
    <button class="primary" data-first disabled={exporting.running}>{actionText.export}</button>
  {/snippet}
</Dialog>

<style>
  .quality {
    margin-left: 8px;
  }
</style>
