<!-- The rows of marks above the chart. Pointing at one, or the arrows, says what it was. -->
<script lang="ts">
  import type { Mark } from "../../backend/types";
  import { t } from "../../locales/memory";
  import { clamp } from "../../state/geometry";
  import { distanceFor } from "../../state/keyboard";
  import { INSETS } from "./chart";
  import { describeMark, KINDS } from "./marks";
  import MarkSign from "./MarkSign.svelte";

  const { marks, until, span }: { marks: Mark[]; until: number; span: number } = $props();
  const id = $props.id();

  const keyOf = ({ kind, at }: Mark): string => `${kind} ${at}`;
  /** It stays chosen when the timeline moves it from under the pointer. */
  let chosen = $state<string>();
  const index = $derived(marks.findIndex((mark) => keyOf(mark) === chosen));

  function onkeydown(event: KeyboardEvent): void {
    const distance = distanceFor(event, 1, 10);
    const mark = marks[clamp((index < 0 ? marks.length : index) + distance, 0, marks.length - 1)];
    if (distance === 0 || !mark) return;
    event.preventDefault();
    chosen = keyOf(mark);
  }
</script>

<p class={["told", { note: !marks[index] }]}>
  {marks[index] ? describeMark(marks[index]) : t.pointAtMark}
</p>
<div
  role="listbox"
  tabindex="0"
  aria-label={t.events}
  aria-orientation="horizontal"
  aria-activedescendant={index < 0 ? undefined : `${id}-${index}`}
  style:margin="0 {INSETS.right}px -8px {INSETS.left}px"
  {onkeydown}
>
  {#each marks as mark, position (keyOf(mark))}
    <!-- svelte-ignore a11y_interactive_supports_focus (its list box has the keyboard) -->
    <span
      role="option"
      id="{id}-{position}"
      aria-label={describeMark(mark)}
      aria-selected={position === index}
      data-mark={mark.kind}
      style:top="{KINDS.indexOf(mark.kind) * 12}px"
      style:left="calc({100 * (1 - (until - mark.at) / span)}% - 6px)"
      onmouseenter={() => (chosen = keyOf(mark))}
    >
      <MarkSign kind={mark.kind} />
    </span>
  {/each}
</div>

<style>
  /* Two lines, so that the marks stand still under the pointer. */
  .told {
    height: 2.9em;
    overflow: hidden;
    overflow-wrap: anywhere;
    font-size: var(--small);
  }

  div {
    position: relative;
    height: 73px;
  }

  span {
    position: absolute;
    padding: 1px;
    border-radius: 3px;
  }

  [aria-selected="true"] {
    z-index: 1;
    outline: 2px solid var(--accent-text);
    background: var(--chrome);
  }
</style>
