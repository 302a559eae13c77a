<!-- The slideshow in the main window, which begins and ends it. It starts at the current page. -->
<script lang="ts" module>
  /** A show's end must reach the shell after its beginning, and before the next one's. */
  let requests: Promise<unknown> = Promise.resolve();
</script>

<script lang="ts">
  import { onMount, untrack } from "svelte";
  import * as shell from "../../backend/commands";
  import { focus } from "../../state/focus";
  import { notices } from "../../state/notices.svelte";
  import type { Reader } from "../../state/reader.svelte";
  import { view } from "../../state/view.svelte";
  import Screen from "./Screen.svelte";
  import { Show, type ShowState } from "./show.svelte";

  const { reader }: { reader: Reader } = $props();

  const show = untrack(() => new Show(reader, () => (view.presenting = false)));
  const page = $derived(show.state.frame?.page);

  $effect(() => {
    if (page) untrack(() => show.reader.select(page, "move"));
  });

  onMount(() => {
    show.reader.text.clear();
    show.reader.region = null;
    view.onShow = (state) => (state ? (show.state = state as ShowState) : show.leave());
    const begin = async (): Promise<void> => {
      show.role = await shell.beginShow(show.reader.id, show.state);
      // A key may have come meanwhile.
      show.change({});
    };
    requests = requests.then(begin).catch(notices.fail);
    return () => {
      requests = requests.then(shell.endShow).catch(notices.fail);
      void focus("content");
    };
  });
</script>

<Screen {show} />
