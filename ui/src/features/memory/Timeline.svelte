<!-- The chart with its controls and its key, which gives the figures under the pointer. -->
<script lang="ts">
  import { ChevronLeft, ChevronRight, Pause, Play, ZoomIn, ZoomOut } from "lucide";
  import { untrack } from "svelte";
  import type uPlot from "uplot";
  import type { Timeline } from "../../backend/types";
  import IconButton from "../../components/IconButton.svelte";
  import { megabytes } from "../../locales/format";
  import { t } from "../../locales/memory";
  import type { MemoryPanelState } from "../../state/memory.svelte";
  import { bandsFor, bytesOf, colorOf, MB, ROLES, stack, totalOf } from "./bands";
  import { createChart, type Source } from "./chart";
  import { KINDS } from "./marks";
  import Marks from "./Marks.svelte";
  import MarkSign from "./MarkSign.svelte";
  import Section from "./Section.svelte";

  interface Props {
    panel: MemoryPanelState;
    timeline: Timeline;
    /** The moment at the right edge. */
    until: number;
    baseline: number | undefined;
  }

  const { panel, timeline, until, baseline }: Props = $props();

  let target = $state<HTMLElement>();
  let width = $state(0);
  let chart = $state.raw<uPlot>();
  /** The moment under the pointer. */
  let pointed = $state<number>();

  const { samples } = $derived(timeline);
  const paused = $derived(panel.until !== null);
  const workers = $derived(Math.max(0, ...samples.map((sample) => sample.workers.length)));
  const bands = $derived(bandsFor(workers));
  const shown = $derived(samples.findLast(({ at }) => at <= until + (pointed ?? 0)));
  const span = $derived(t.duration(panel.span));
  const peak = $derived(megabytes(Math.max(0, ...samples.map(totalOf))));

  const source: Source = {
    range: () => [-panel.span, 0],
    origin: () => (paused ? "0" : t.now),
    baseline: () => (baseline === undefined ? undefined : baseline / MB),
    onpoint: (at) => (pointed = at),
    onselect: (from, to) => panel.show(to - from, until + to),
  };

  $effect(() => {
    if (!target || width === 0) return;
    const parts = [target, width, bands] as const;
    const made = untrack(() => createChart(...parts, source));
    chart = made;
    return () => made.destroy();
  });

  $effect(() => {
    chart?.setData([samples.map(({ at }) => at - until), ...stack(bands, samples)]);
  });
</script>

<Section name="timeline" title={t.timeline}>
  {#snippet aside()}
    <IconButton icon={ChevronLeft} label={t.earlier} small onclick={() => panel.pan(-1)} />
    <IconButton
      icon={paused ? Play : Pause}
      label={paused ? t.resume : t.pause}
      small
      onclick={() => panel.togglePause()}
    />
    <IconButton icon={ChevronRight} label={t.later} small onclick={() => panel.pan(1)} />
    <IconButton icon={ZoomOut} label={t.zoomOut} small onclick={() => panel.zoom(panel.wider)} />
    <IconButton icon={ZoomIn} label={t.zoomIn} small onclick={() => panel.zoom(panel.closer)} />
  {/snippet}

  <Marks marks={timeline.marks} {until} span={panel.span} />
  <div
    class="chart"
    role="img"
    aria-label={t.chart(span, peak)}
    bind:this={target}
    bind:clientWidth={width}
  ></div>

  <ul class="key">
    {#each ROLES as role (role)}
      <li data-role={role}>
        <span class="swatch" style:background="var({colorOf(role)})"></span>
        {t.roles[role]}
        <span class="value">{megabytes(shown ? bytesOf(role, shown) : 0)}</span>
      </li>
    {/each}
    {#each KINDS as kind (kind)}
      <li class="sign muted"><MarkSign {kind} />{t.marks[kind]}</li>
    {/each}
  </ul>
  <p class="note">{t.timelineNote(span, peak)}</p>
</Section>

<style>
  .chart {
    height: 144px;
  }

  .key {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 1px 16px;
    font-size: var(--small);
  }

  li {
    display: flex;
    align-items: center;
    white-space: nowrap;
  }

  .value {
    margin-left: auto;
  }

  .sign {
    gap: 3px;
  }
</style>
