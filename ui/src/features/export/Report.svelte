<!-- The documents and pages that an export could not deliver, or delivered with a warning. -->
<script lang="ts">
  import { CircleX, TriangleAlert } from "lucide";
  import type { ExportStatus } from "../../backend/types";
  import Dialog from "../../components/Dialog.svelte";
  import Icon from "../../components/Icon.svelte";
  import { explainNote, summary } from "../../locales/export";
  import { explain, explainWarning, technicalDetail } from "../../locales/faults";
  import { t as pageText } from "../../locales/pages";

  const { status, onclose }: { status: ExportStatus; onclose: () => void } = $props();

  const lines = $derived([
    ...status.failures.map(({ name, page, what }) => ({
      name,
      page,
      failed: true,
      text: [...explain(what), technicalDetail(what)].join(" "),
    })),
    ...status.warnings.map(({ name, page, what }) => ({
      name,
      page,
      failed: false,
      text: explainWarning(what),
    })),
    ...status.notes.map(({ name, page, what }) => ({
      name,
      page,
      failed: false,
      text: explainNote(what),
    })),
  ]);
</script>

<Dialog title={summary(status)} width={520} {onclose}>
  <ul class="report selectable">
    {#each lines as { name, page, failed, text }, index (index)}
      <li>
        <span class={{ failed }}><Icon icon={failed ? CircleX : TriangleAlert} /></span>
        <div>
          <strong>{name}{page ? ` · ${pageText.page(page, false)}` : ""}</strong>
          <p class="muted">{text}</p>
        </div>
      </li>
    {/each}
  </ul>
</Dialog>

<style>
  ul {
    display: grid;
    gap: 10px;
  }

  li {
    display: flex;
    gap: 8px;
  }

  span {
    padding-top: 2px;
    color: var(--warning);
  }

  .failed {
    color: var(--danger);
  }

  strong {
    font-weight: 600;
  }
</style>
