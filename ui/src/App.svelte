<!-- The window's layout: toolbar, documents, pages, memory panel and status bar. -->
<script lang="ts">
  import * as shell from "./backend/commands";
  import Appearance from "./components/Appearance.svelte";
  import Content from "./features/document/Content.svelte";
  import Dialogs from "./features/dialogs/Dialogs.svelte";
  import Sidebar from "./features/sidebar/Sidebar.svelte";
  import Slideshow from "./features/slideshow/Slideshow.svelte";
  import Notice from "./features/status/Notice.svelte";
  import StatusBar from "./features/status/StatusBar.svelte";
  import Toolbar from "./features/toolbar/Toolbar.svelte";
  import DropOverlay from "./features/welcome/DropOverlay.svelte";
  import Welcome from "./features/welcome/Welcome.svelte";
  import { menuLabels } from "./locales/actions";
  import { dropStaleRepeat, onWindowKey } from "./state/keyboard";
  import { documents } from "./state/documents.svelte";
  import { preferences } from "./state/preferences.svelte";
  import { IS_MAC } from "./state/shortcuts";
  import { view } from "./state/view.svelte";

  const room = $state({ width: 0, height: 0 });

  // A show cannot outlast its document, which may fail when its file is read again.
  $effect(() => {
    if (!documents.reader) view.presenting = false;
  });

  $effect(() => {
    if (IS_MAC) void shell.setMenu(menuLabels());
  });

  /** The web view's own menu offers Back and Reload. It is wanted only for editing text. */
  function limitContextMenu(event: MouseEvent): void {
    const onText = event.target instanceof HTMLInputElement || !getSelection()?.isCollapsed;
    if (!onText) event.preventDefault();
  }
</script>

<svelte:window
  onkeydowncapture={dropStaleRepeat}
  onkeydown={onWindowKey}
  oncontextmenu={limitContextMenu}
/>

<Appearance />

{#if view.presenting && documents.reader}
  {#key documents.reader}<Slideshow reader={documents.reader} />{/key}
{:else}
  <div class="window">
    <Toolbar />
    <div class="middle">
      {#if documents.inUse && preferences.current.sidebar}<Sidebar />{/if}
      <main bind:offsetWidth={room.width} bind:offsetHeight={room.height}>
        {#if documents.shown}
          <Content document={documents.shown} {room} />
        {:else if !documents.inUse}
          <Welcome />
        {/if}
      </main>
      {#if view.memoryOpen}
        {#await import("./features/memory/MemoryPanel.svelte") then { default: MemoryPanel }}
          <MemoryPanel />
        {/await}
      {/if}
    </div>
    <StatusBar />
  </div>
  <Notice />
  <Dialogs />
  {#if view.hovering > 0}<DropOverlay count={view.hovering} />{/if}
{/if}

<style>
  .window {
    display: flex;
    flex-direction: column;
    height: 100%;
  }

  .middle {
    position: relative;
    display: flex;
    flex: 1;
    min-height: 0;
  }

  /* Too narrow for both: the memory panel takes the sidebar's room, and covers no page. */
  @media (width < 940px) {
    .middle:has(> :global(.memory-panel)) > :global(nav) {
      display: none;
    }
  }

  main {
    flex: 1;
    min-width: 0;
  }
</style>
