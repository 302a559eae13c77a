<!-- The memory panel: the total, its history, who holds PDFium, and what a release gives back. -->
<script lang="ts">
  import { Download, X } from "lucide";
  import { onMount } from "svelte";
  import { innerWidth } from "svelte/reactivity/window";
  import * as shell from "../../backend/commands";
  import Icon from "../../components/Icon.svelte";
  import IconButton from "../../components/IconButton.svelte";
  import Splitter from "../../components/Splitter.svelte";
  import { t } from "../../locales/memory";
  import { focus } from "../../state/focus";
  import { clamp } from "../../state/geometry";
  import { MemoryPanelState } from "../../state/memory.svelte";
  import { notices } from "../../state/notices.svelte";
  import { preferences } from "../../state/preferences.svelte";
  import { view } from "../../state/view.svelte";
  import Caches from "./Caches.svelte";
  import Headline from "./Headline.svelte";
  import Manager from "./Manager.svelte";
  import "./panel.css";
  import Processes from "./Processes.svelte";
  import Settled from "./Settled.svelte";
  import Timeline from "./Timeline.svelte";
  import TradeOff from "./TradeOff.svelte";
  import Waterfall from "./Waterfall.svelte";

  const LEAST_WIDTH = 340;

  const panel = new MemoryPanelState();
  const most = $derived(Math.round(0.6 * (innerWidth.current ?? 0)));
  const width = $derived(clamp(preferences.current.memoryWidth, LEAST_WIDTH, most));

  onMount(() => panel.watch());

  async function save(): Promise<void> {
    if (await panel.act(() => shell.memoryExportReport(t.exportReport)))
      notices.tell(t.reportSaved);
  }

  function close(): void {
    view.memoryOpen = false;
    void focus("content");
  }
</script>

<aside class="memory-panel numeric" aria-label={t.panel} style:width="{width}px">
  <Splitter
    label={t.resize}
    edge="left"
    size={width}
    least={LEAST_WIDTH}
    {most}
    onresize={(memoryWidth) => preferences.change({ memoryWidth })}
  />
  <div class="title">
    <h2>{t.title}</h2>
    <button type="button" class="quiet small" onclick={save}>
      <Icon icon={Download} size={14} />{t.exportReport}
    </button>
    <IconButton icon={X} label={t.close} small onclick={close} />
  </div>
  {#if panel.view}
    {const { snapshot, timeline, until } = $derived(panel.view)}
    <div class="parts">
      <Headline {panel} {snapshot} />
      <Timeline {panel} {timeline} {until} baseline={snapshot.baseline?.total} />
      <Settled settled={snapshot.settled} />
      <Manager {panel} status={snapshot.engine} />
      <Processes {panel} {snapshot} />
      <Waterfall teardown={snapshot.engine.lastTeardown} />
      <TradeOff {panel} result={snapshot.tradeOff} />
      <Caches caches={snapshot.engine.caches} />
    </div>
  {/if}
</aside>

<style>
  .memory-panel {
    position: relative;
    display: flex;
    flex: none;
    flex-direction: column;
    border-left: 1px solid var(--line);
    background: var(--chrome);
  }

  .title {
    display: flex;
    align-items: center;
    gap: 4px;
    padding: 10px 10px 6px 16px;
  }

  h2 {
    margin-right: auto;
  }

  .parts {
    position: relative;
    overflow: hidden auto;
  }
</style>
