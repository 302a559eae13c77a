<!-- A thin progress bar. It never animates: a moving bar would take the renderer's time. -->
<script lang="ts">
  const { label, done, total }: { label: string; done: number; total: number } = $props();
</script>

<progress aria-label={label} value={Math.max(done / (total || 1), 0.04)}></progress>

<style>
  progress {
    flex: none;
    width: clamp(40px, 16vw - 70px, 140px);
    height: 4px;
    border-radius: 2px;
    overflow: hidden;
    appearance: none;
  }

  progress::-webkit-progress-bar {
    background: var(--line);
  }

  progress::-webkit-progress-value {
    background: var(--accent);
  }
</style>
