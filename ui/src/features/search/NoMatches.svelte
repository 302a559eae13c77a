<!-- In place of a grid that a search has emptied. -->
<script lang="ts">
  import { SearchX } from "lucide";
  import Message from "../../components/Message.svelte";
  import { t } from "../../locales/pages";
  import type { Reader } from "../../state/reader.svelte";
  import { explainNoMatches } from "./no-matches";

  const { reader }: { reader: Reader } = $props();
</script>

<Message icon={SearchX} title={t.noMatches} detail={explainNoMatches(reader)} />
