<!-- A row for each process, and on demand the figures behind its footprint. -->
<script lang="ts">
  import type { MemorySnapshot, ProcessRow } from "../../backend/types";
  import { megabytes } from "../../locales/format";
  import { t } from "../../locales/memory";
  import type { MemoryPanelState } from "../../state/memory.svelte";
  import { colorOf } from "./bands";
  import { change } from "./figures";
  import Section from "./Section.svelte";

  const FIGURES = ["rss", "pss", "peak", "heap", "libraries", "frames", "unaccounted"] as const;

  const { panel, snapshot }: { panel: MemoryPanelState; snapshot: MemorySnapshot } = $props();

  const { processes, baseline, total, detailed } = $derived(snapshot);
  const workers = $derived(processes.filter(({ role }) => role === "worker"));
  const frames = $derived(processes.reduce((sum, process) => sum + (process.frames ?? 0), 0));

  /** A process that is younger than the baseline has grown from nothing. */
  function growth({ pid, footprint }: ProcessRow): number {
    return footprint - (baseline?.processes.find((old) => old.pid === pid)?.footprint ?? 0);
  }
</script>

<Section name="processes" title={t.processes}>
  {#snippet aside()}
    <button
      type="button"
      class="small"
      aria-pressed={panel.details}
      onclick={() => panel.toggleDetails()}
    >
      {t.details}
    </button>
  {/snippet}

  <table>
    <thead>
      <tr>
        <th scope="col">{t.process}</th>
        {#if baseline}<th scope="col">{t.change}</th>{/if}
        <th scope="col">{t.footprint}</th>
      </tr>
    </thead>
    {#each processes as process (process.pid)}
      {const { pid, role, program, footprint } = $derived(process)}
      {const position = $derived(workers.indexOf(process))}
      <tbody data-pid={pid} data-role={role}>
        <tr>
          <th scope="row" class="name" title="{program} ({pid})">
            <span class="swatch" style:background="var({colorOf(role, position)})"></span>{role ===
            "worker"
              ? t.worker(position + 1)
              : t.roles[role]}
            <span class="note">{role === "worker" ? pid : program}</span>
          </th>
          {#if baseline}<td class="muted">{change(growth(process))}</td>{/if}
          <td data-figure="footprint">{megabytes(footprint)}</td>
        </tr>
        {#if detailed}
          <tr>
            <td colspan={baseline ? 3 : 2}>
              <dl class="figures note">
                <div class="spread">
                  <dt>PID</dt>
                  <dd class="selectable">{pid}</dd>
                </div>
                {#each FIGURES as figure (figure)}
                  {const bytes = $derived(process[figure])}
                  <div class="spread">
                    <dt>{t.figures[figure]}</dt>
                    <dd data-figure={figure} class={{ known: bytes !== null }}>
                      {bytes === null ? t.notMeasurable : megabytes(bytes)}
                    </dd>
                  </div>
                {/each}
              </dl>
            </td>
          </tr>
        {/if}
      </tbody>
    {/each}
    <tfoot>
      <tr>
        <th scope="row">{t.total}</th>
        {#if baseline}<td>{change(total - baseline.total)}</td>{/if}
        <td>{megabytes(total)}</td>
      </tr>
      {#if processes.some((process) => process.frames !== null)}
        <tr class="part muted" title={t.figureNotes.frames}>
          <th scope="row" colspan={baseline ? 2 : 1}>{t.ofWhichFrames}</th>
          <td data-figure="all-frames">{megabytes(frames)}</td>
        </tr>
      {/if}
    </tfoot>
  </table>

  <p class="note">{t.processesNote(snapshot.measure)}</p>
  {#if detailed}
    {#each FIGURES as figure (figure)}
      <p class="note"><span class="known">{t.figures[figure]}.</span> {t.figureNotes[figure]}</p>
    {/each}
  {/if}
</Section>

<style>
  /* A program's name goes on a line of its own rather than being cut short. */
  tbody th.name {
    width: 100%;
    white-space: normal;
  }

  .name .note {
    display: inline-block;
  }

  .part {
    font-weight: normal;
  }

  /* The measure's name may take two lines, which leaves the programs' names more room. */
  thead th {
    vertical-align: bottom;
    white-space: normal;
  }

  .figures {
    display: grid;
    grid-auto-flow: column;
    grid-template: repeat(4, auto) / 2fr 3fr;
    column-gap: 14px;
    padding: 0 0 4px 15px;
  }

  .known {
    color: var(--text);
  }

  tfoot {
    border-top: 1px solid var(--line);
    font-weight: 600;
  }
</style>
