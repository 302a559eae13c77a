<!-- Asks for a document's password, in place of its pages. -->
<script lang="ts">
  import { LockKeyhole } from "lucide";
  import * as shell from "../../backend/commands";
  import type { DocumentSummary } from "../../backend/types";
  import Message from "../../components/Message.svelte";
  import { t } from "../../locales/documents";
  import { focusIfIdle } from "../../state/focus";

  const { document, wrong }: { document: DocumentSummary; wrong: boolean } = $props();
  const id = $props.id();

  let password = $state("");

  function unlock(event: SubmitEvent): void {
    event.preventDefault();
    void shell.reopenDocument(document.id, password);
  }
</script>

<Message icon={LockKeyhole} title={t.lockedTitle} detail={t.lockedExplained}>
  <form onsubmit={unlock}>
    <input
      type="password"
      autocomplete="off"
      placeholder={t.password}
      aria-label={t.password}
      aria-invalid={wrong && password === ""}
      aria-describedby={id}
      data-focus="content"
      bind:value={password}
      {@attach focusIfIdle}
    />
    <button class="primary" disabled={password === ""}>{t.unlock}</button>
  </form>
  <p {id} role="alert">{wrong ? t.wrongPassword : ""}</p>
</Message>

<style>
  form {
    display: flex;
    gap: 8px;
    max-width: 100%;
  }

  p {
    min-height: 1.45em;
    color: var(--danger);
  }
</style>
