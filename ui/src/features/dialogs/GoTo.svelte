<!-- Goes to a page by its number or its printed label. -->
<script lang="ts">
  import Dialog from "../../components/Dialog.svelte";
  import { t as actionText } from "../../locales/actions";
  import { t } from "../../locales/pages";
  import { focus } from "../../state/focus";
  import type { Reader } from "../../state/reader.svelte";

  const { reader, onclose }: { reader: Reader; onclose: () => void } = $props();
  const id = $props.id();

  let text = $state("");
  const page = $derived(reader.named(text));
  const unknown = $derived(text.trim() !== "" && page === undefined);

  function go(): void {
    if (page === undefined) return;
    reader.goTo(page);
    onclose();
    void focus("content");
  }
</script>

<Dialog title={actionText.goTo} width={300} {onclose} onsubmit={go}>
  <div>
    <input
      type="text"
      autocomplete="off"
      aria-label={actionText.goTo}
      aria-invalid={unknown}
      aria-describedby={id}
      placeholder={String(reader.cursor)}
      data-first
      bind:value={text}
    />
    <button class="primary">{t.go}</button>
  </div>
  <p {id} class={{ unknown }}>{t.goToHint(reader.all.length)}</p>
</Dialog>

<style>
  div {
    display: flex;
    gap: 8px;
  }

  input {
    flex: 1;
  }

  p {
    margin-top: 6px;
    color: var(--muted);
    font-size: var(--small);
  }

  .unknown {
    color: var(--danger);
  }
</style>
