<!-- Where the link under the pointer, or with the keyboard, leads. -->
<script lang="ts">
  import { pointed } from "../../state/links.svelte";

  /** It goes to the top if it would lie over the link itself. */
  function avoid(link: Element): (label: HTMLElement) => void {
    return (label) => {
      label.classList.remove("above");
      const [own, other] = [label.getBoundingClientRect(), link.getBoundingClientRect()];
      label.classList.toggle("above", other.left < own.right && other.bottom > own.top);
    };
  }
</script>

{#if pointed.link}
  <p class="link-address ellipsis" {@attach avoid(pointed.link.element)}>{pointed.link.address}</p>
{/if}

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

  p:global(.above) {
    top: 0;
    bottom: auto;
    border-width: 0 1px 1px 0;
    border-radius: 0 0 var(--radius);
  }
</style>
