<!-- One frame of a show, as large as fits, with the frames on either side ready out of sight. -->
<script lang="ts">
  import { fit } from "../../state/geometry";
  import { follow } from "../../state/links.svelte";
  import LargePage from "../page-view/LargePage.svelte";
  import TextLayer from "../page-view/TextLayer.svelte";
  import type { Frame } from "./running-order";
  import type { Show } from "./show.svelte";

  interface Props {
    show: Show;
    frame: Frame;
    /** Whether it is the one being presented, which has links and the pointer. */
    live?: boolean;
    hidden?: boolean;
  }

  const { show, frame, live = false, hidden = false }: Props = $props();

  let width = $state(0);
  let height = $state(0);

  const { reader, order } = $derived(show);
  const { pointer } = $derived(show.state);
  const keyOf = ({ page, step }: Frame): string => `${page} ${step}`;
  const frames = $derived(
    [live && order.before(frame), frame, order.after(frame)].filter((it) => !!it),
  );
  const box = $derived(fit(reader.sizeOf(frame.page), { width, height }));
  const corner = $derived({ x: (width - box.width) / 2, y: (height - box.height) / 2 });

  function onmousemove(event: MouseEvent & { currentTarget: HTMLElement }): void {
    if (!live) return;
    const { left, top } = event.currentTarget.getBoundingClientRect();
    const [x, y] = [event.clientX - left - corner.x, event.clientY - top - corner.y];
    show.movePointer({ x: x / box.width, y: y / box.height });
  }
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions
  (the show has the keyboard) -->
<div
  class={["slide", { live, pointed: live && pointer }]}
  bind:offsetWidth={width}
  bind:offsetHeight={height}
  onclick={() => show.advance()}
  {onmousemove}
>
  {#if width > 0 && height > 0}
    {#each frames as each (keyOf(each))}
      {const { page, step } = $derived(each)}
      {const inSight = $derived(!hidden && keyOf(each) === keyOf(frame))}
      <LargePage
        {reader}
        {page}
        step={order.stepsOf(page) > 0 ? step : null}
        {inSight}
        box={fit(reader.sizeOf(page), { width, height })}
      >
        {#if live && inSight}
          <TextLayer {reader} {page} onfollow={(link) => follow(link, (to) => show.jump(to))} />
        {/if}
      </LargePage>
    {/each}
    {#if live && pointer && !hidden}
      <div
        class="pointer"
        style:left="{corner.x + pointer.x * box.width}px"
        style:top="{corner.y + pointer.y * box.height}px"
      ></div>
    {/if}
  {/if}
</div>

<style>
  .slide {
    position: relative;
    display: flex;
    width: 100%;
    height: 100%;
    contain: strict;
  }

  .pointed {
    cursor: none;
  }

  /* The white ring shows on a red slide, and the red on a white one. */
  .pointer {
    position: absolute;
    width: 22px;
    height: 22px;
    margin: -11px;
    border: 3px solid white;
    border-radius: 50%;
    outline: 1px solid var(--laser);
    background: var(--laser);
    pointer-events: none;
  }
</style>
