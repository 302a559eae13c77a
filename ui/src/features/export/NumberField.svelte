<!-- A field for a positive number. Text that is no such number is marked, and blocks the form. -->
<script lang="ts">
  interface Props {
    label: string;
    value: number | null;
    max?: number;
    fractions?: boolean;
    /** What an empty field means. Without it, the field is required. */
    placeholder?: string;
  }

  let {
    label,
    value = $bindable(),
    max = 1_000_000,
    fractions = false,
    placeholder,
  }: Props = $props();

  let invalid = $state(false);

  function oninput({ currentTarget: field }: { currentTarget: HTMLInputElement }): void {
    invalid = !field.validity.valid;
    if (!invalid) value = field.value === "" ? null : field.valueAsNumber;
  }
</script>

<input
  type="number"
  class="numeric"
  min="1"
  {max}
  step={fractions ? "any" : 1}
  required={!placeholder}
  aria-label={label}
  aria-invalid={invalid}
  {placeholder}
  {value}
  {oninput}
/>

<style>
  input {
    width: 68px;
  }
</style>
