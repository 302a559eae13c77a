<!-- A centred icon, heading and explanation, for when there are no pages to show. -->
<script lang="ts">
  import type { IconNode } from "lucide";
  import type { Snippet } from "svelte";
  import Icon from "./Icon.svelte";

  interface Props {
    icon: IconNode;
    title: string;
    detail?: string;
    children?: Snippet;
  }

  const { icon, title, detail, children }: Props = $props();
</script>

<div class="message">
  <span class="muted"><Icon {icon} size={40} /></span>
  <div role="status">
    <h2 class="selectable">{title}</h2>
    {#if detail}<p class="muted selectable">{detail}</p>{/if}
  </div>
  {@render children?.()}
</div>

<style>
  .message {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 12px;
    height: 100%;
    padding: 24px;
    overflow-y: auto;
    overflow-wrap: anywhere;
    text-align: center;
  }

  /* Unlike centring by alignment, this lets a long message scroll to its top. */
  .message::before,
  .message::after {
    content: "";
    margin: auto;
  }

  [role="status"] {
    max-width: 440px;
  }

  p {
    margin-top: 4px;
  }
</style>
