<!-- All that the second monitor's window holds. The main window's show is the other half. -->
<script lang="ts">
  import * as shell from "../../backend/commands";
  import Appearance from "../../components/Appearance.svelte";
  import { dropStaleRepeat } from "../../state/keyboard";
  import { preferences } from "../../state/preferences.svelte";
  import { Reader } from "../../state/reader.svelte";
  import Screen from "./Screen.svelte";
  import { Show, type ShowState } from "./show.svelte";

  let show = $state.raw<Show>();
  let latest: unknown;

  function receive(state: unknown): void {
    latest = state;
    if (show) show.state = state as ShowState;
  }

  void shell.joinShow(receive).then(({ id, description, role, state, ...invitation }) => {
    preferences.current = invitation.preferences;
    show = new Show(new Reader(id, description), () => void shell.shareShow(null));
    receive(latest ?? state);
    show.role = role;
  });
</script>

<svelte:window
  onkeydowncapture={dropStaleRepeat}
  oncontextmenu={(event) => event.preventDefault()}
/>

{#if show}
  <Appearance />
  <Screen {show} />
{/if}
