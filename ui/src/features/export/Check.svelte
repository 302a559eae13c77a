<!-- A labelled check box of the export sheet. -->
<script lang="ts">
  interface Props {
    name: string;
    label: string;
    checked: boolean;
  }

  let { name, label, checked = $bindable() }: Props = $props();
</script>

<label class="check"><input type="checkbox" {name} bind:checked />{label}</label>
