<!-- The floating notice. Its live region is always there, so that screen readers announce it. -->
<script lang="ts">
  import { Check, TriangleAlert } from "lucide";
  import Icon from "../../components/Icon.svelte";
  import { notices } from "../../state/notices.svelte";
</script>

<div role="status">
  {#if notices.current}
    <p class="notice">
      <Icon icon={notices.current.failed ? TriangleAlert : Check} />
      {notices.current.text}
    </p>
  {/if}
</div>

<style>
  div {
    position: fixed;
    inset: auto 24px 48px;
    display: flex;
    justify-content: center;
    pointer-events: none;
  }

  p {
    display: flex;
    align-items: center;
    gap: 8px;
    max-width: 560px;
    padding: 8px 16px 8px 14px;
    border-radius: 18px;
    background: var(--notice);
    color: var(--on-accent);
    overflow-wrap: anywhere;
  }
</style>
