<!-- An icon button that takes its label, its keys and its effect from an action. -->
<script lang="ts">
  import type { IconNode } from "lucide";
  import type { HTMLButtonAttributes } from "svelte/elements";
  import IconButton from "../../components/IconButton.svelte";
  import { actions, labelOf, type Action } from "../../state/actions";
  import { keysFor } from "../../state/shortcuts";

  interface Props extends HTMLButtonAttributes {
    action: Action;
    icon: IconNode;
    small?: boolean;
  }

  const { action, ...rest }: Props = $props();
</script>

<!-- A click leaves the keyboard where it was, so that the arrows go on moving through pages. -->
<IconButton
  label={labelOf(action)}
  keys={keysFor(action)}
  data-action={action}
  onmousedown={(event) => event.preventDefault()}
  onclick={actions[action]}
  {...rest}
/>
