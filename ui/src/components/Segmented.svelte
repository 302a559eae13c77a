<!-- A row of joined radio buttons. -->
<script lang="ts" generics="Value">
  import type { IconNode } from "lucide";
  import Icon from "./Icon.svelte";

  interface Props {
    label: string;
    value: Value;
    choices: { value: Value; label: string; detail?: string; icon?: IconNode }[];
    onchange: (value: Value) => void;
  }

  const { label, value, choices, onchange }: Props = $props();
  const name = $props.id();
</script>

<div role="radiogroup" aria-label={label}>
  {#each choices as choice (choice.value)}
    <label class={{ checked: choice.value === value }} title={choice.icon && choice.label}>
      <input
        type="radio"
        {name}
        value={choice.value}
        checked={choice.value === value}
        onchange={() => onchange(choice.value)}
      />
      {#if choice.icon}<Icon icon={choice.icon} />{/if}
      <span class={["ellipsis", { optional: choice.icon }]}>{choice.label}</span>
      {#if choice.detail}<small class="ellipsis">{choice.detail}</small>{/if}
    </label>
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-auto-columns: 1fr;
    grid-auto-flow: column;
    padding: 2px;
    border-radius: calc(var(--radius) + 2px);
    background: var(--hover);
  }

  label {
    position: relative;
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 0 6px;
    min-width: 0;
    min-height: calc(var(--control) - 4px);
    padding: 2px 10px;
    border-radius: var(--radius);
  }

  label:has(small) {
    flex-direction: column;
    padding-inline: 4px;
    line-height: 1.3;
  }

  small {
    max-width: 100%;
    color: var(--muted);
    font-size: 11px;
  }

  label:hover {
    background: var(--hover);
  }

  label.checked {
    background: var(--raised);
    box-shadow: 0 0 0 1px var(--line-strong);
  }

  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    border-radius: inherit;
    appearance: none;
  }

  @media (width < 940px) {
    .optional {
      position: absolute;
      clip-path: inset(50%);
    }
  }
</style>
