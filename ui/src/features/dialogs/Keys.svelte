<!-- The list of keys. -->
<script lang="ts">
  import Dialog from "../../components/Dialog.svelte";
  import { t } from "../../locales/actions";
  import { t as showText } from "../../locales/slideshow";
  import type { Action } from "../../state/actions";
  import { keysFor } from "../../state/shortcuts";

  const { onclose }: { onclose: () => void } = $props();

  const rows = (...names: Action[]): [string, string][] =>
    names.map((action) => [t[action].replace("…", ""), keysFor(action)]);

  const groups: [string, [string, string][]][] = $derived([
    [
      t.fileMenu,
      rows(
        "open",
        "openFolder",
        "export",
        "copy",
        "region",
        "turnRight",
        "turnLeft",
        "nextDocument",
        "close",
        "closeAll",
      ),
    ],
    [
      t.moving,
      [
        [t.move, "← ↑ ↓ →"],
        [t.ends, "Home / End"],
        [t.extend, "Shift+→"],
        ...rows("selectAll", "caret", "search", "goTo", "goBack", "goForward", "back"),
      ],
    ],
    [
      t.viewMenu,
      rows("pageView", "present", "zoomIn", "zoomOut", "zoomToFit", "zoomToWidth", "actualSize"),
    ],
    [
      t.present,
      [
        [showText.next, "→ / Space"],
        [showText.previous, "←"],
        [showText.jump, "7 Enter"],
        [showText.overview, "G"],
        [showText.presenterView, "N"],
        [showText.pointer, "L"],
        [showText.movePointer, "Shift+→"],
        [showText.blank, "B"],
        [showText.end, "Esc"],
      ],
    ],
    [t.windowMenu, rows("sidebar", "notes", "memory", "settings", "keys")],
  ]);
</script>

<Dialog title={t.keys} width={640} {onclose}>
  <div class="groups">
    {#each groups as [title, entries] (title)}
      <section>
        <h3>{title}</h3>
        <ul>
          {#each entries as [label, keys] (label)}
            <li>{label}<kbd>{keys}</kbd></li>
          {/each}
        </ul>
      </section>
    {/each}
  </div>
</Dialog>

<style>
  .groups {
    columns: 2;
    column-gap: 36px;
  }

  section {
    padding-bottom: 10px;
    break-inside: avoid;
  }

  li {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
    min-height: 24px;
  }
</style>
