<!-- Whichever dialog is open. There is never more than one. -->
<script lang="ts">
  import { exporting } from "../../state/exporting.svelte";
  import { documents } from "../../state/documents.svelte";
  import { view } from "../../state/view.svelte";
  import ExportSheet from "../export/ExportSheet.svelte";
  import ReplaceDialog from "../export/ReplaceDialog.svelte";
  import Report from "../export/Report.svelte";
  import Fonts from "./Fonts.svelte";
  import GoTo from "./GoTo.svelte";
  import Keys from "./Keys.svelte";
  import Settings from "./Settings.svelte";

  const onclose = (): void => void (view.dialog = null);
</script>

{#if view.dialog === "export"}
  <ExportSheet {onclose} />
{:else if view.dialog === "settings"}
  <Settings {onclose} />
{:else if view.dialog === "keys"}
  <Keys {onclose} />
{:else if view.dialog === "go-to" && documents.reader}
  <GoTo reader={documents.reader} {onclose} />
{:else if view.dialog === "fonts" && documents.reader}
  <Fonts substitutions={documents.reader.info.substitutions} {onclose} />
{:else if view.dialog === "report" && exporting.status}
  <Report status={exporting.status} {onclose} />
{:else if exporting.status?.state.is === "asking"}
  <ReplaceDialog {...exporting.status.state} />
{/if}
