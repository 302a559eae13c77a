<!-- The time since the show began, with the time of day. -->
<script lang="ts">
  import { Pause, Play, RotateCcw } from "lucide";
  import IconButton from "../../components/IconButton.svelte";
  import { language } from "../../locales/language.svelte";
  import { t } from "../../locales/slideshow";
  import type { Show } from "./show.svelte";

  const { show }: { show: Show } = $props();

  let now = $state(Date.now());

  $effect(() => {
    const ticking = setInterval(() => (now = Date.now()), 500);
    return () => clearInterval(ticking);
  });

  const { counted, since } = $derived(show.state.timer);
  const seconds = $derived(Math.floor((counted + Math.max(0, now - (since ?? now))) / 1000));
  const clock = $derived(new Intl.DateTimeFormat(language.current, { timeStyle: "short" }));

  function toggle(): void {
    now = Date.now();
    const timer =
      since === null ? { counted, since: now } : { counted: counted + now - since, since: null };
    show.change({ timer });
  }
</script>

<span role="timer" class={["elapsed", { muted: since === null }]} aria-label={t.timer}>
  {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
</span>
<IconButton
  icon={since === null ? Play : Pause}
  label={since === null ? t.resume : t.pause}
  onclick={toggle}
/>
<IconButton
  icon={RotateCcw}
  label={t.restart}
  onclick={() => show.change({ timer: { counted: 0, since: Date.now() } })}
/>
<span class="clock muted">{clock.format(now)}</span>

<style>
  .elapsed {
    margin-right: 6px;
    font-size: 26px;
    font-weight: 600;
  }

  .clock {
    margin: 0 auto 0 10px;
    font-size: 16px;
    white-space: nowrap;
  }
</style>
