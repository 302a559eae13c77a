<!-- A slide's speaker notes, in a pane that is always a whole number of lines high. -->
<script lang="ts">
  import { innerHeight } from "svelte/reactivity/window";
  import Splitter from "../../components/Splitter.svelte";
  import { t } from "../../locales/pages";
  import { clamp } from "../../state/geometry";
  import { preferences } from "../../state/preferences.svelte";
  import { search } from "../../state/search.svelte";

  const { notes }: { notes: string | null } = $props();

  const LINE = 19;

  const inLines = (height: number): number => LINE * Math.round(height / LINE);
  const most = $derived(inLines(0.45 * (innerHeight.current ?? 0) - 170) + LINE);
  const height = $derived(clamp(inLines(preferences.current.notesHeight), LINE, most));

  /** Every second piece is a match of the search. */
  const pieces = $derived.by(() => {
    const words = search.query.trim().replace(/[^\p{L}\p{N}\s]/gu, (it) => `\\u{${hex(it)}}`);
    if (!notes || words === "") return [notes ?? t.noNotes];
    return notes.split(new RegExp(`(${words.replace(/\s+/g, "\\s+")})`, "iu"));
  });

  function hex(character: string): string {
    return (character.codePointAt(0) ?? 0).toString(16);
  }

  /** By whole lines, and only within the pane. */
  function revealFirst(mark: HTMLElement): void {
    mark.parentElement?.scrollTo(0, inLines(mark.offsetTop));
  }
</script>

<div>
  <Splitter
    label={t.resizeNotes}
    edge="top"
    size={height}
    least={LINE}
    {most}
    step={LINE}
    onresize={(notesHeight) => preferences.change({ notesHeight })}
  />
  {#key notes}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
    <section
      class={["notes selectable", { muted: !notes }]}
      aria-label={t.notes}
      tabindex="0"
      style:height="{height}px"
      style:line-height="{LINE}px"
    >
      {#each pieces as piece, index (index)}
        {#if index % 2 === 0}{piece}{:else}<mark {@attach index === 1 && revealFirst}>
            {piece}
          </mark>{/if}
      {/each}
    </section>
  {/key}
</div>

<style>
  div {
    position: relative;
    flex: none;
    padding: 7px 0;
    border-top: 1px solid var(--line);
    background: var(--chrome);
  }

  section {
    position: relative;
    padding: 0 16px;
    outline-offset: -2px;
    overflow-y: auto;
    overflow-wrap: anywhere;
    white-space: pre-line;
  }

  mark {
    outline: 1px solid var(--highlight-edge);
    background: var(--highlight);
    color: inherit;
  }
</style>
