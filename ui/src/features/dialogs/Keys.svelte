<!-- The list of keys. -->
<script lang="ts">
  import Dialog from "../../components/Dialog.svelte";
  import { t } from "../../locales/actions";
  import type { Action } from "../../state/actions";
  import { keysFor } from "../../state/shortcuts";

  const { onclose }: { onclose: () => void } = $props();

  const rows = (...names: Action[]): [string, string][] =>
    names.map((action) => [t[action].replace("…", ""), keysFor(action)]);

  const groups: [string, [string, string][]][] = $derived([
    [t.fileMenu, rows("open", "openFolder", "export", "copy", "nextDocument", "close", "closeAll")],
    [
      t.moving,
      [
        [t.move, "← ↑ ↓ →"],
        [t.ends, "Home / End"],
        [t.extend, "Shift+→"],
        ...rows("selectAll", "search", "goTo", "back"),
      ],
    ],
    [t.viewMenu, rows("preview", "present", "zoomIn", "zoomOut", "zoomToFit", "actualSize")],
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
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 10px 36px;
  }

  li {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
    min-height: 24px;
  }
</style>
