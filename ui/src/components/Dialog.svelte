<!-- A modal sheet. Esc closes it; Enter submits it if its footer has a submit button. -->
<script lang="ts">
  import { X } from "lucide";
  import type { Snippet } from "svelte";
  import { t } from "../locales/actions";
  import IconButton from "./IconButton.svelte";

  interface Props {
    title: string;
    width?: number;
    onclose: () => void;
    onsubmit?: () => void;
    children: Snippet;
    footer?: Snippet;
  }

  const { title, width = 440, onclose, onsubmit, children, footer }: Props = $props();
  const id = $props.id();

  function show(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    const first = dialog.querySelector<HTMLElement>("[data-first]") ?? dialog;
    first.focus();
    if (first instanceof HTMLInputElement) first.select();
    return () => {
      const content = document.querySelector<HTMLElement>('[data-focus="content"]');
      const target = opener?.isConnected && opener !== document.body ? opener : content;
      target?.focus({ preventScroll: true });
    };
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onsubmit?.();
  }
</script>

<dialog aria-labelledby={id} tabindex="-1" style:width="{width}px" {onclose} {@attach show}>
  <form onsubmit={submit}>
    <header>
      <h2 {id} class="ellipsis">{title}</h2>
      <IconButton icon={X} label={t.dismiss} keys="Esc" onclick={onclose} />
    </header>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
    <div class="body" role="group" aria-labelledby={id} tabindex={onsubmit ? undefined : 0}>
      {@render children()}
    </div>
    {#if footer}
      <footer>{@render footer()}</footer>
    {/if}
  </form>
</dialog>

<style>
  dialog {
    /* Hung from the top, so that it does not jump under the pointer when it grows. */
    --top: clamp(12px, 25vh - 110px, 160px);

    max-width: calc(100vw - 32px);
    margin-top: var(--top);
    max-height: none;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    outline: none;
    background: var(--chrome);
    box-shadow: var(--shadow);
    color: inherit;
  }

  dialog::backdrop {
    background: rgb(0 0 0 / 35%);
  }

  form {
    display: flex;
    flex-direction: column;
    max-height: calc(100vh - var(--top) - 14px);
  }

  header,
  footer {
    display: flex;
    align-items: center;
    gap: 8px;
  }

  header {
    justify-content: space-between;
    padding: 7px 10px 7px 20px;
    border-bottom: 1px solid var(--line);
  }

  .body {
    padding: 14px 20px;
    outline-offset: -3px;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }

  footer {
    justify-content: flex-end;
    padding: 10px 20px;
    border-top: 1px solid var(--line);
  }
</style>
