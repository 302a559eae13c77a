<!-- A cell of the grid or the filmstrip: a small page with its number and marks. -->
<script lang="ts">
  import { Check, EyeOff, ImageOff, NotebookText, TriangleAlert } from "lucide";
  import Icon from "../../components/Icon.svelte";
  import { explain, explainWarning } from "../../locales/faults";
  import { t } from "../../locales/pages";
  import { fit, type Box } from "../../state/geometry";
  import type { Reader } from "../../state/reader.svelte";
  import { search } from "../../state/search.svelte";
  import Highlights from "./Highlights.svelte";
  import { CAPTION_HEIGHT, CELL_PADDING } from "./layout";
  import PageImage from "./PageImage.svelte";
  import { pressPage } from "./press";
  import { thumbnailPixels } from "./thumbnails";
  import Turned from "./Turned.svelte";

  interface Props {
    reader: Reader;
    page: number;
    room: Box;
    onScreen: boolean;
    /** In the filmstrip, the mark is on the page being shown. */
    current?: boolean;
  }

  const { reader, page, room, onScreen, current = false }: Props = $props();

  const info = $derived(reader.page(page));
  const box = $derived(fit(reader.sizeOf(page), room));
  const degrees = $derived(reader.turnOf(page));
  const selected = $derived(reader.selection.pages.has(page));
  const hits = $derived(search.hits?.get(page));
  const fault = $derived(reader.remarks.get(page)?.fault);
  const trouble = $derived(
    [...(fault ? explain(fault) : []), ...reader.warnings(page).map(explainWarning)].join(" "),
  );
  const description = $derived(
    [
      t.page(page, reader.isDeck),
      info.label,
      info.title,
      info.hidden && t.hidden,
      degrees && t.turned(degrees),
      hits?.inNotes && t.inNotes,
      trouble,
    ]
      .filter(Boolean)
      .join(", "),
  );
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions (its list box has the keyboard) -->
<div
  role="img"
  class={["thumbnail", { selected, current, hidden: info.hidden }]}
  aria-label={description}
  data-page={page}
  style:padding="{CELL_PADDING}px {CELL_PADDING}px 0"
  style:width="{room.width + 2 * CELL_PADDING}px"
  onmousedown={(event) => pressPage(event, reader, page)}
>
  <div class="room" style:height="{room.height}px">
    <div class="paper" style:width="{box.width}px" style:height="{box.height}px">
      {#if fault}<Icon icon={ImageOff} size={24} />{/if}
      <Turned {box} {degrees}>
        <PageImage
          {reader}
          {page}
          pixels={thumbnailPixels(reader, page, room)}
          priority="thumbnail"
          rank={onScreen ? page : page + reader.all.length}
        />
        {#if hits}<Highlights areas={hits.matches.flat()} />{/if}
      </Turned>
    </div>
  </div>
  <div class="caption numeric" style:height="{CAPTION_HEIGHT + CELL_PADDING / 2}px">
    {#if selected}<Icon icon={Check} size={13} />{/if}
    <span>{page}</span>
    {#if info.label}<span class="ellipsis">({info.label})</span>{/if}
    {#if info.hidden}
      <Icon icon={EyeOff} size={13} />
      {#if room.width >= 120}<span>{t.hidden}</span>{/if}
    {/if}
    {#if hits?.inNotes}
      <span class="in-notes" title={t.inNotes}><Icon icon={NotebookText} size={13} /></span>
    {/if}
    {#if trouble}
      <span class="trouble" title={trouble}><Icon icon={TriangleAlert} size={13} /></span>
    {/if}
  </div>
</div>

<style>
  .thumbnail {
    margin: 0 auto;
    border-radius: 8px;
    color: var(--muted);
  }

  .thumbnail:hover {
    background: var(--hover);
  }

  .thumbnail.selected {
    background: var(--selected);
    color: var(--accent-text);
  }

  .thumbnail.current {
    color: var(--accent-text);
    font-weight: 600;
  }

  .current .paper {
    outline: 2px solid var(--accent);
  }

  .room {
    display: flex;
    align-items: center;
    justify-content: center;
  }

  .paper {
    position: relative;
    display: grid;
    place-items: center;
    background: var(--placeholder);
    outline: var(--page-edge);
  }

  .caption {
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 4px;
    font-size: var(--small);
  }

  .hidden .paper::after {
    position: absolute;
    inset: -4px;
    border: 1px dashed var(--muted);
    content: "";
  }

  .in-notes {
    display: flex;
  }

  .trouble {
    display: flex;
    color: var(--warning);
  }
</style>
