<!-- A PDF's bookmarks or a deck's slide titles, with the one for the current page marked. -->
<script lang="ts">
  import VirtualList from "../../components/VirtualList.svelte";
  import { t } from "../../locales/documents";
  import { focus } from "../../state/focus";
  import { clamp } from "../../state/geometry";
  import { distanceFor } from "../../state/keyboard";
  import type { Reader } from "../../state/reader.svelte";

  const { reader }: { reader: Reader } = $props();

  const INDENT = 12;
  const DEEPEST_INDENT = 5;

  const bookmarks = $derived(reader.info.outline);
  /** Several bookmarks can share a page, so the page alone does not say which was chosen. */
  let chosen = $state.raw<{ index: number; cursor: number } | null>(null);

  const active = $derived.by(() => {
    if (chosen?.cursor === reader.cursor) return chosen.index;
    const reached = bookmarks.map(({ page }) => (page && page <= reader.cursor ? page : 0));
    const nearest = reached.reduce((a, b) => Math.max(a, b), 1);
    return reached.indexOf(nearest);
  });

  function choose(index: number): void {
    const bookmark = bookmarks[index];
    if (bookmark?.page) reader.goTo(bookmark.page, bookmark.top);
    chosen = { index, cursor: reader.cursor };
  }

  function onkeydown(event: KeyboardEvent): void {
    const distance = distanceFor(event, 1, 10);
    if (distance !== 0) choose(clamp(active + distance, 0, bookmarks.length - 1));
    else if (event.key === "Enter") void focus("content");
    else return;
    event.preventDefault();
  }
</script>

<VirtualList
  id="outline"
  items={bookmarks}
  step={26}
  padding={2}
  {active}
  isSelected={(bookmark) => bookmark === bookmarks[active]}
  aria-label={t.outline}
  {onkeydown}
>
  {#snippet cell(bookmark)}
    <div
      role="presentation"
      class={["bookmark", { current: bookmark === bookmarks[active] }]}
      title={bookmark.title}
      style:padding-left="{8 + INDENT * Math.min(bookmark.depth, DEEPEST_INDENT)}px"
      onclick={() => choose(bookmarks.indexOf(bookmark))}
    >
      <span class="title ellipsis">{bookmark.title}</span>
      <span class="number muted numeric">{bookmark.page}</span>
    </div>
  {/snippet}
</VirtualList>

<style>
  .bookmark {
    display: flex;
    align-items: center;
    gap: 8px;
    height: 100%;
    margin: 0 4px;
    padding-right: 8px;
    border-radius: var(--radius);
  }

  .bookmark:hover {
    background: var(--hover);
  }

  .bookmark.current {
    background: var(--hover);
    font-weight: 600;
  }

  .title {
    flex: 1;
  }

  .number {
    font-size: var(--small);
  }
</style>
