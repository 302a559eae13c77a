<!-- A dot that is hollow while PDFium is released. The state is always written beside it. -->
<script lang="ts">
  import type { PdfiumState } from "../../backend/types";

  const { state }: { state: PdfiumState } = $props();
</script>

<span class={{ alive: state !== "released" }}></span>

<style>
  span {
    flex: none;
    width: 8px;
    height: 8px;
    border: 1.5px solid var(--muted);
    border-radius: 50%;
  }

  .alive {
    border-color: var(--success);
    background: var(--success);
  }
</style>
