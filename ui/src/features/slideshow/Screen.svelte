<!-- One window of a show: the audience's or the presenter's. It keeps the screen awake. -->
<script lang="ts">
  import { t as pageText } from "../../locales/pages";
  import { t } from "../../locales/slideshow";
  import { wheelSteps } from "../../state/wheel";
  import LinkAddress from "../page-view/LinkAddress.svelte";
  import Audience from "./Audience.svelte";
  import { onShowKey } from "./keys";
  import Overview from "./Overview.svelte";
  import Presenter from "./Presenter.svelte";
  import type { Show } from "./show.svelte";

  const { show }: { show: Show } = $props();

  let screen: HTMLElement;
  let visibility = $state<DocumentVisibilityState>();

  const { reader } = $derived(show);
  const { frame } = $derived(show.state);
  /** With two monitors, whatever helps the presenter is kept off the audience's. */
  const hasTools = $derived(show.isForPresenter || show.role === "alone");
  const hasOverview = $derived(hasTools && show.state.hasOverview);

  $effect(() => {
    if (!hasOverview) screen.focus();
  });

  // The web view lets go of the lock whenever its window is hidden.
  $effect(() => {
    if (visibility !== "visible") return;
    // A desktop may refuse, and the show goes on.
    const lock = navigator.wakeLock?.request("screen").catch(() => undefined);
    return () => void lock?.then((held) => held?.release());
  });
</script>

<svelte:window onkeydown={(event) => onShowKey(event, show)} />
<svelte:document bind:visibilityState={visibility} />

<main
  class="slideshow"
  tabindex="-1"
  aria-label={show.isForPresenter ? t.presenterView : t.slideshow}
  bind:this={screen}
  onwheel={wheelSteps((distance) => (distance > 0 ? show.advance() : show.retreat()))}
>
  <div inert={hasOverview}>
    {#if show.isForPresenter}<Presenter {show} />{:else}<Audience {show} />{/if}
  </div>
  {#if hasOverview}<Overview {show} />{/if}
  <LinkAddress />
  {#if hasTools && show.typed}<p class="typed">{t.jumpingTo(show.typed)}</p>{/if}
  <p role="status" class="visually-hidden">
    {#if frame && !show.state.ended}
      {pageText.position(frame.page, reader.all.length, reader.isDeck)}
      {reader.page(frame.page).title}
    {:else}
      {frame ? t.ended : t.allHidden}
    {/if}
  </p>
</main>

<style>
  main {
    position: fixed;
    inset: 0;
    outline: none;
  }

  div {
    height: 100%;
  }

  .typed {
    position: absolute;
    right: 24px;
    bottom: 24px;
    padding: 8px 16px;
    border-radius: var(--radius);
    background: var(--notice);
    color: white;
    font-size: 18px;
  }
</style>
