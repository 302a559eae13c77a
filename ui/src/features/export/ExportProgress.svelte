<!-- An export in the status bar: its progress, and then what came of it. -->
<script lang="ts">
  import { CircleCheck, CircleSlash, TriangleAlert, X } from "lucide";
  import * as shell from "../../backend/commands";
  import type { ExportStatus } from "../../backend/types";
  import Icon from "../../components/Icon.svelte";
  import IconButton from "../../components/IconButton.svelte";
  import Progress from "../../components/Progress.svelte";
  import { t as actionText } from "../../locales/actions";
  import { summary, t } from "../../locales/export";
  import { exporting } from "../../state/exporting.svelte";
  import { notices } from "../../state/notices.svelte";
  import { view } from "../../state/view.svelte";

  const { status }: { status: ExportStatus } = $props();

  const { done, total, written, failures, warnings, notes } = $derived(status);
  const phase = $derived(status.state.is);
  const icon = $derived.by(() => {
    if (failures.length > 0) return TriangleAlert;
    return phase === "cancelled" ? CircleSlash : CircleCheck;
  });
</script>

<div class="export" data-state={phase}>
  {#if exporting.running}
    {const text = $derived(total > 0 ? t.progress(done, total) : t.starting)}
    <Progress label={t.starting} {done} {total} />
    <span class="ellipsis numeric">{text}</span>
    <button type="button" class="quiet small" onclick={shell.cancelExport}>
      {actionText.cancel}
    </button>
  {:else}
    <span class={["mark", phase, { failed: failures.length > 0 }]}><Icon {icon} size={14} /></span>
    <span class="ellipsis numeric" role="status">
      {phase === "cancelled"
        ? t.cancelled(written ? t.count[status.unit](written) : null)
        : summary(status)}
    </span>
    {#if failures.length + warnings.length + notes.length > 0}
      <button type="button" class="quiet small" onclick={() => (view.dialog = "report")}>
        {failures.length > 0
          ? t.failures(failures.length)
          : t.warnings(warnings.length + notes.length)}
      </button>
    {/if}
    {#if written + status.kept > 0}
      <button
        type="button"
        class="quiet small"
        onclick={() => shell.revealExport().catch(notices.fail)}
      >
        {t.showInFolder}
      </button>
    {/if}
    <IconButton
      small
      icon={X}
      label={actionText.dismiss}
      onclick={() => (exporting.status = null)}
    />
  {/if}
</div>

<style>
  .export {
    display: flex;
    align-items: center;
    min-width: 0;
  }

  .ellipsis {
    margin: 0 4px 0 8px;
  }

  button {
    color: var(--accent-text);
  }

  .mark {
    display: flex;
  }

  .finished {
    color: var(--success);
  }

  .failed {
    color: var(--danger);
  }
</style>
