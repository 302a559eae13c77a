<!-- The export sheet. Its range starts as the selection, and the selection follows what is typed. -->
<script module lang="ts">
  import type { Draft } from "./draft";

  /** A document's unusual choices stay for its own next export, and go when it is closed. */
  const lastDrafts = new WeakMap<object, Draft>();
</script>

<script lang="ts">
  import { untrack } from "svelte";
  import * as shell from "../../backend/commands";
  import type { ExportOptions, ExportPreview, Fault, Handout } from "../../backend/types";
  import Dialog from "../../components/Dialog.svelte";
  import Segmented from "../../components/Segmented.svelte";
  import { t as actionText } from "../../locales/actions";
  import { t } from "../../locales/export";
  import { t as pageText } from "../../locales/pages";
  import { exporting } from "../../state/exporting.svelte";
  import { documents } from "../../state/documents.svelte";
  import { preferences } from "../../state/preferences.svelte";
  import { rangeText } from "../../state/selection";
  import Check from "./Check.svelte";
  import Destination from "./Destination.svelte";
  import { draftOf, KINDS, offers, optionsOf, usualOf } from "./draft";
  import ImageFields from "./ImageFields.svelte";
  import MoreOptions from "./MoreOptions.svelte";
  import NumberField from "./NumberField.svelte";
  import Outcome from "./Outcome.svelte";
  import Row from "./Row.svelte";

  const { onclose }: { onclose: () => void } = $props();

  const TO_A_SHEET: Handout[] = ["1", "2", "3", "4", "6", "9"];
  const TURNS = [0, 90, 180, 270] as const;

  const { reader, shown } = $derived(documents);
  let all = $state(exporting.suggestsAll);
  let range = $state(rangeText(exporting.suggestedPages));
  let typed = false;
  let onlyRegion = $state(true);
  let draft = $state(
    structuredClone(lastDrafts.get(documents.reader ?? {}) ?? draftOf(preferences.current.export)),
  );
  let preview = $state.raw<ExportPreview | null>(null);
  let fault = $state.raw<Fault | null>(null);

  const ids = $derived(all ? documents.ids : shown ? [shown.id] : []);
  const hasDecks = $derived(ids.some((id) => documents.byId.get(id)?.deck));
  const has = $derived(offers(draft));
  const hasBuilds = $derived(reader?.info.pages.some((page) => page.steps > 0));
  const options: ExportOptions = $derived(
    optionsOf(
      {
        ...$state.snapshot(draft),
        pages: all || range.trim() === "" ? null : range,
        crop: (!all && onlyRegion && reader?.crop?.area) || null,
      },
      hasDecks,
    ),
  );
  const layouts: { value: Handout | null; label: string; detail?: string }[] = $derived([
    { value: null, ...t.asTheyAre },
    ...TO_A_SHEET.map((value) => ({ value, label: value, detail: t.toASheet })),
    ...(hasDecks ? [{ value: "notes" as const, ...t.withNotes }] : []),
  ]);

  let checked = Promise.resolve();
  $effect(recheck);

  function recheck(): void {
    if (reader) checked = check(reader.id, options);
  }

  async function check(id: number, asked: ExportOptions): Promise<void> {
    const answer = await shell.previewExport(id, asked).then(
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
    if (reader && !all) lastDrafts.set(reader, $state.snapshot(draft));
    preferences.change({ export: usualOf($state.snapshot(draft)) });
    void shell.startExport(ids, options);
    onclose();
  }

  const title = untrack(() =>
    documents.ids.length > 1 ? actionText.export : t.title(shown?.name ?? ""),
  );
</script>

<Dialog {title} width={700} {onclose} onsubmit={submit}>
  <div class="kinds">
    <Segmented
      label={t.kind}
      value={draft.kind}
      choices={KINDS.map((value) => ({ value, label: t.kinds[value] }))}
      onchange={(kind) => (draft.kind = kind)}
    />
  </div>

  {#if documents.ids.length > 1}
    <Row label={t.documents}>
      <Segmented
        label={t.documents}
        value={all}
        choices={[
          { value: false, label: shown?.name ?? "" },
          { value: true, label: t.allDocuments(documents.ids.length) },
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
        {#if reader?.crop && has.pixels}
          <Check name="region" label={pageText.onlyRegion} bind:checked={onlyRegion} />
        {/if}
      </div>
    </Row>
  {/if}

  {#if draft.kind === "sheet"}
    <Row label={t.columns}>
      <div class="line">
        <NumberField label={t.columns} max={1000} bind:value={draft.columns} />
      </div>
    </Row>
  {:else if draft.kind === "pdf"}
    <Row label={t.layout}>
      <Segmented
        label={t.layout}
        value={options.handout}
        choices={layouts}
        onchange={(handout) => (draft.handout = handout)}
      />
      {#if reader?.info.protected}<p class="unlocks">{t.unlocks}</p>{/if}
    </Row>
  {/if}

  {#if has.pixels}<ImageFields bind:draft />{/if}

  {#if has.pages}
    <Row label={t.turn}>
      <Segmented
        label={t.turn}
        value={draft.rotate}
        choices={TURNS.map((value) => ({ value, label: t.turns[value] }))}
        onchange={(turn) => (draft.rotate = turn)}
      />
    </Row>
  {/if}

  {#if has.looseFiles || hasDecks}
    <Row label={t.include}>
      <div class="line wraps">
        {#if has.looseFiles}
          <Check name="text" label={t.text} bind:checked={draft.text} />
          {#if hasDecks}<Check name="notes" label={t.notes} bind:checked={draft.notes} />{/if}
        {/if}
        {#if hasDecks}
          <Check name="includeHidden" label={t.includeHidden} bind:checked={draft.includeHidden} />
        {/if}
        {#if has.pages && (hasBuilds || (all && hasDecks))}
          <Check name="builds" label={t.builds} bind:checked={draft.builds} />
        {/if}
      </div>
    </Row>
  {/if}

  <Row label={t.saveIn}>
    <Destination {ids} subfolder={all ? "" : (preview?.subfolder ?? "")} onchange={recheck} />
    {#if has.zip}<Check name="zip" label={t.zip} bind:checked={draft.zip} />{/if}
  </Row>

  <MoreOptions bind:draft />

  {#snippet footer()}
    <Outcome
      id={reader?.id}
      {options}
      {preview}
      {fault}
      isDeck={reader?.isDeck ?? false}
      documents={ids.length}
    />
    <button type="button" onclick={onclose}>{actionText.cancel}</button>
    <button class="primary" data-first disabled={exporting.running}>
      {options.pictures ? t.savePictures : actionText.export}
    </button>
  {/snippet}
</Dialog>

<style>
  .kinds {
    margin-bottom: 14px;
  }
</style>
