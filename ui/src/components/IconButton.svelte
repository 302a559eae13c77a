<!-- A button that shows only an icon, and gives its label as a tooltip and to screen readers. -->
<script lang="ts">
  import type { IconNode } from "lucide";
  import type { HTMLButtonAttributes } from "svelte/elements";
  import Icon from "./Icon.svelte";

  interface Props extends HTMLButtonAttributes {
    icon: IconNode;
    label: string;
    keys?: string;
    small?: boolean;
  }

  const { icon, label, keys, small = false, ...rest }: Props = $props();
</script>

<button
  type="button"
  class={["quiet icon", { small }]}
  aria-label={label}
  title={keys ? `${label} (${keys})` : label}
  {...rest}
>
  <Icon {icon} size={small ? 14 : 16} />
</button>
