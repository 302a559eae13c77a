<!-- The search field. Enter and Shift+Enter step through the matches. -->
<script lang="ts">
  import { Search as Magnifier, X } from "lucide";
  import Icon from "../../components/Icon.svelte";
  import IconButton from "../../components/IconButton.svelte";
  import { t } from "../../locales/actions";
  import { number } from "../../locales/format";
  import { t as pageText } from "../../locales/pages";
  import { focus } from "../../state/focus";
  import { documents } from "../../state/documents.svelte";
  import { search } from "../../state/search.svelte";

  function clear(): void {
    search.find("");
    void focus("content");
  }

  /** Past a document's last match comes the next document that has any. */
  function step(direction: 1 | -1): void {
    if (search.step(direction) || search.running) return;
    if (documents.listed.length > 1) documents.showNeighbour(direction);
    else search.wrap(direction);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === "Enter") {
      step(event.shiftKey ? -1 : 1);
    } else if (event.key === "ArrowDown") {
      void focus("content");
    } else if (event.key === "Escape") {
      clear();
    } else {
      return;
    }
    event.preventDefault();
  }
</script>

<div role="search" class={{ filled: search.query }}>
  <span class="magnifier muted"><Icon icon={Magnifier} size={14} /></span>
  <input
    type="search"
    spellcheck="false"
    placeholder={t.search}
    aria-label={t.search}
    data-focus="search"
    disabled={!documents.shown}
    value={search.query}
    oninput={(event) => search.find(event.currentTarget.value)}
    {onkeydown}
  />
  {#if search.query}
    <span class="tail muted numeric">
      {#if search.hits}<span aria-hidden="true">
          {number(search.position)}/{number(search.total)}
        </span>{/if}
      <IconButton small icon={X} label={pageText.clearSearch} onclick={clear} />
    </span>
  {/if}
</div>

<style>
  div {
    position: relative;
    display: flex;
    flex: 0 1 240px;
    align-items: center;
    min-width: 0;
    margin-left: 6px;
  }

  input[type="search"] {
    width: 100%;
    padding-left: 28px;
  }

  .filled input[type="search"] {
    padding-right: 76px;
  }

  .magnifier,
  .tail {
    position: absolute;
    display: flex;
    align-items: center;
  }

  .magnifier {
    left: 9px;
    pointer-events: none;
  }

  .tail {
    right: 4px;
    gap: 2px;
    font-size: var(--small);
  }
</style>
