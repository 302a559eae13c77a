<!-- Where the link under the pointer, or with the keyboard, leads. -->
<script lang="ts">
  import { pointedLink } from "../../state/links.svelte";
</script>

{#if pointedLink.address}<p class="link-address ellipsis">{pointedLink.address}</p>{/if}

<style>
  p {
    position: absolute;
    bottom: 0;
    left: 0;
    max-width: 90%;
    padding: 3px 10px;
    border: solid var(--line);
    border-width: 1px 1px 0 0;
    border-top-right-radius: var(--radius);
    background: var(--chrome);
    color: var(--text);
    font-size: var(--small);
    pointer-events: none;
  }
</style>
