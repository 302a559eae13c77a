<!-- Says what will happen while files are held over the window. -->
<script lang="ts">
  import { FileDown } from "lucide";
  import Icon from "../../components/Icon.svelte";
  import { t } from "../../locales/documents";

  const { count }: { count: number } = $props();
</script>

<div class="drop-overlay" role="status">
  <div>
    <Icon icon={FileDown} size={48} />
    {t.dropToOpen(count)}
  </div>
</div>

<style>
  .drop-overlay {
    position: fixed;
    inset: 0;
    padding: 10px;
    background: var(--chrome);
    pointer-events: none;
  }

  .drop-overlay > div {
    height: 100%;
    display: grid;
    padding-bottom: 25vh; /* clear of the pointer, which tends to be in the middle */
    place-content: center;
    justify-items: center;
    gap: 12px;
    border: 2px dashed var(--accent-text);
    border-radius: var(--radius-large);
    background: var(--accent-soft);
    color: var(--accent-text);
    font-size: 18px;
    font-weight: 600;
  }
</style>
