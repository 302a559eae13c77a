<!-- The folder that an export goes to: beside the document, until another is chosen. -->
<script lang="ts">
  import { Folder, Undo2 } from "lucide";
  import * as shell from "../../backend/commands";
  import type { Destination } from "../../backend/types";
  import Icon from "../../components/Icon.svelte";
  import IconButton from "../../components/IconButton.svelte";
  import { t } from "../../locales/export";
  import { notices } from "../../state/notices.svelte";

  interface Props {
    ids: number[];
    /** What follows that folder in the path of the one that the files really go into. */
    subfolder: string;
    onchange: () => void;
  }

  const { ids, subfolder, onchange }: Props = $props();

  let destination = $state.raw<Destination | null>(null);

  async function refresh(): Promise<void> {
    destination = await shell.exportDestination(ids);
  }

  function changed(): void {
    void refresh();
    onchange();
  }

  $effect(() => void refresh());
  const path = $derived(destination ? destination.path + subfolder : "");
</script>

<div class="line">
  <span class="icon muted"><Icon icon={Folder} /></span>
  <!-- Right to left, so that a long path loses its start and keeps the folder's name. -->
  <span class="destination ellipsis" dir="rtl" title={path}>
    <bdi dir="ltr">{path}</bdi>
  </span>
  {#if destination?.chosen}
    <IconButton
      icon={Undo2}
      label={t.besideDocument}
      onclick={() => shell.forgetDestination().then(changed, notices.fail)}
    />
  {/if}
  <button
    type="button"
    onclick={() => shell.chooseDestination(t.saveIn).then(changed, notices.fail)}
  >
    {t.change}
  </button>
</div>

<style>
  .icon {
    display: flex;
  }

  .destination {
    flex: 1;
    text-align: left;
  }
</style>
