<!-- One titled part of the panel, with its controls beside the title. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    name: string;
    title: string;
    aside?: Snippet;
    children: Snippet;
  }

  const { name, title, aside, children }: Props = $props();
</script>

<section data-part={name}>
  <div class="head">
    <h3>{title}</h3>
    {@render aside?.()}
  </div>
  {@render children()}
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    padding: 10px 16px 14px;
    border-top: 1px solid var(--line);
  }

  .head {
    display: flex;
    align-items: center;
    gap: 2px;
    min-height: 22px;
  }

  h3 {
    margin-right: auto;
    color: var(--text);
    font-size: inherit;
  }
</style>
