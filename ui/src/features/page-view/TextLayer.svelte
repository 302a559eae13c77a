<!-- What a page has besides its picture: words for a screen reader, links and selected text. -->
<script lang="ts" module>
  // Now, or the first page's words would be laid out in other fonts while it loads.
  addEventListener("load", () => void document.fonts.load("1px Blank"), { once: true });
</script>

<script lang="ts">
  import type { Link, LinkTarget, ShownText } from "../../backend/types";
  import { t } from "../../locales/pages";
  import { over } from "../../state/geometry";
  import { addressOf, pointed } from "../../state/links.svelte";
  import { areaOf, areasBetween, caretAt, outlineOf } from "../../state/page-text";
  import type { Reader } from "../../state/reader.svelte";
  import Highlights from "../pages/Highlights.svelte";

  interface Props {
    reader: Reader;
    page: number;
    onfollow: (target: LinkTarget) => void;
  }

  const { reader, page, onfollow }: Props = $props();

  /** A page that is only passed on the way is never read. */
  const REST_MS = 200;

  let text = $state.raw<ShownText>();
  const { range, focus, hasCaret } = $derived(reader.text);
  const selected = $derived(text && range ? areasBetween(page, text.lines, ...range) : []);
  const caretLine = $derived(
    hasCaret && focus?.page === page ? text?.lines[focus.line] : undefined,
  );
  const isPointedIn = $derived(focus?.page === page);

  $effect(() => {
    const source = reader.text;
    const read = async (): Promise<void> => void (text = await source.of(page));
    const timer = setTimeout(read, isPointedIn ? 0 : REST_MS);
    return () => clearTimeout(timer);
  });

  $effect(() => () => (pointed.link = null));

  /** The words that a link lies on. */
  function wordsOf({ area }: Link): string {
    const holds = (from: number, length: number, middle: number): boolean =>
      middle >= from && middle <= from + length;
    const lines = (text?.lines ?? []).filter((line) => {
      const { y, height } = outlineOf(line);
      return holds(area.y, area.height, y + height / 2);
    });
    const under = lines.map((line) =>
      [...line.text].filter((_, index) => {
        const { x, width } = areaOf(line, index, index + 1);
        return holds(area.x, area.width, x + width / 2);
      }),
    );
    return under
      .map((characters) => characters.join(""))
      .join(" ")
      .trim();
  }
</script>

{#if text}
  <div role="document" class="words" aria-label={t.page(page, reader.isDeck)}>
    {text.lines.map((line) => line.text).join("\n")}
  </div>
  {#if selected.length > 0}<Highlights kind="selected-text" areas={selected} />{/if}
  {#if caretLine && focus}<Highlights
      kind="caret"
      areas={[caretAt(caretLine, focus.offset)]}
    />{/if}
  {#each text.links as link, index (index)}
    {const address = $derived(addressOf(link.target, reader.isDeck))}
    <!-- Not an <a>: the web view must have no address that it could go to by itself. -->
    <div
      role="link"
      tabindex="0"
      aria-label={[wordsOf(link), address].filter(Boolean).join(", ")}
      style={over(link.area)}
      onmouseenter={({ currentTarget: element }) => (pointed.link = { address, element })}
      onmouseleave={() => (pointed.link = null)}
      onfocus={({ currentTarget: element }) => (pointed.link = { address, element })}
      onblur={() => (pointed.link = null)}
      onclick={(event) => {
        event.stopPropagation();
        // A drag that began and ended on a link selected its words.
        if (!reader.text.range || event.detail === 0) onfollow(link.target);
      }}
      onkeydown={(event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        event.stopPropagation();
        onfollow(link.target);
      }}
    ></div>
  {/each}
{/if}

<style>
  /*
    It has one empty glyph, and maps every character to that. In any other font the web view would
    load a fallback for each script and symbol that a book uses, and keep them all.
  */
  @font-face {
    font-family: Blank;
    src: url("./blank.ttf");
  }

  /* Unpainted, and the size of the page, so that a screen reader finds it where the page is. */
  .words {
    position: absolute;
    inset: 0;
    overflow: hidden;
    opacity: 0;
    font: 1px Blank;
    white-space: pre;
    /* Otherwise the width of every word is remembered. */
    text-rendering: optimizeSpeed;
    pointer-events: none;
  }

  [role="link"] {
    position: absolute;
    border-radius: 2px;
    outline-color: var(--accent);
    cursor: pointer;
  }

  [role="link"]:hover {
    background: var(--accent-wash);
  }
</style>
