<!-- What the export sheet's options come to, with a look at the first result, or why they cannot be used. -->
<script lang="ts">
  import * as shell from "../../backend/commands";
  import type { ExportOptions, ExportPreview, ExportSample, Fault } from "../../backend/types";
  import { fileSize, t } from "../../locales/export";
  import { explain } from "../../locales/faults";
  import { t as pageText } from "../../locales/pages";
  import { exporting } from "../../state/exporting.svelte";
  import { fit, scaled } from "../../state/geometry";

  interface Props {
    /** The document on screen, which stands as the example when there are several. */
    id: number | undefined;
    options: ExportOptions;
    preview: ExportPreview | null;
    fault: Fault | null;
    isDeck: boolean;
    documents: number;
  }

  const { id, options, preview, fault, isDeck, documents }: Props = $props();

  /** Long enough that typing a range draws nothing until it is whole. */
  const PAUSE_MILLISECONDS = 250;
  const SAMPLE_BOX = { width: 120, height: 84 };

  let sample = $state.raw<ExportSample | null>(null);
  let isCurrent = $state(false);

  $effect(() => {
    const [example, asked] = [id, options];
    isCurrent = false;
    if (example === undefined || asked.pictures) return void (sample = null);
    let wanted = true;
    const timer = setTimeout(async () => {
      // What is wrong with the options is told by their check, and any other fault by the export.
      const answer = await shell.sampleExport(example, asked).catch(() => null);
      if (wanted) [sample, isCurrent] = [answer, true];
    }, PAUSE_MILLISECONDS);
    return () => {
      wanted = false;
      clearTimeout(timer);
      void shell.stopSample();
    };
  });

  function paint(png: number[]): (canvas: HTMLCanvasElement) => void {
    return (canvas) =>
      void createImageBitmap(new Blob([new Uint8Array(png)])).then((bitmap) => {
        // WebKit skips pixels when it reduces by more than half, so this is the first of two steps.
        const box = fit(bitmap, SAMPLE_BOX);
        Object.assign(canvas, scaled(box, Math.max(2, devicePixelRatio)));
        canvas.style.width = `${box.width}px`;
        canvas.getContext("2d")?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
        bitmap.close();
      });
  }

  function result(pages: number): string {
    if (documents > 1) return t.documentCount(documents);
    if (options.pictures) return t.picturesOf(pageText.count(pages, isDeck));
    if (options.format === "pdf" || options.format === "tiff") return t.inOneFile(pages);
    return t.count.image(options.sheet === null ? pages : 1);
  }
</script>

{#if !options.pictures}
  <div
    class={["sample", { stale: !isCurrent }]}
    role="img"
    aria-label={t.sample}
    style:width="{SAMPLE_BOX.width}px"
    style:height="{SAMPLE_BOX.height}px"
  >
    {#if sample}<canvas width="0" height="0" {@attach paint(sample.thumbnail)}></canvas>{/if}
  </div>
{/if}

<div class="outcome numeric" role="status">
  {#if fault}
    <p class="fault">{explain(fault).join(" ")}</p>
  {:else if exporting.running}
    <p class="muted">{t.oneAtATime}</p>
  {:else if preview}
    <p class="ellipsis">
      <strong>{result(preview.pages)}</strong>
      {#if preview.pixels}· {preview.pixels.width} × {preview.pixels.height} px{/if}
    </p>
    <p class="example ellipsis muted" title={preview.name}>{preview.name}</p>
    <p class="details ellipsis muted">
      {[
        sample && isCurrent && fileSize(sample.bytes, sample.isEstimate),
        documents === 1 && preview.skippedHidden > 0 && t.hiddenSkipped(preview.skippedHidden),
      ]
        .filter(Boolean)
        .join(" · ")}
    </p>
  {/if}
</div>

<style>
  .sample {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: center;
    margin-right: 4px;
  }

  .sample.stale {
    opacity: 0.5;
  }

  canvas {
    box-shadow: 0 0 0 1px rgb(128 128 128 / 40%);
  }

  .details {
    min-height: 1lh;
    font-size: var(--small);
  }

  .outcome {
    display: grid;
    flex: 1;
    align-content: center;
    min-width: 0;
    min-height: 36px;
    margin: -4px 0;
    line-height: 1.35;
    overflow-wrap: anywhere;
  }

  strong {
    font-weight: 600;
  }

  .example,
  .fault {
    font-size: var(--small);
  }

  .fault {
    color: var(--danger);
  }
</style>
