<!-- The edge by which its parent is resized, with the pointer or the arrows. -->
<script lang="ts">
  import { clamp } from "../state/geometry";
  import { followPointer } from "../state/pointer";

  interface Props {
    label: string;
    /** The side of the parent that it lies on. */
    edge: "left" | "top";
    size: number;
    least: number;
    most: number;
    /** How far an arrow moves it. */
    step?: number;
    onresize: (size: number) => void;
  }

  const { label, edge, size, least, most, step = 20, onresize }: Props = $props();

  const resize = (wanted: number): void => onresize(Math.round(clamp(wanted, least, most)));

  function onmousedown(press: MouseEvent): void {
    if (press.button !== 0) return;
    press.preventDefault();
    const [axis, start] = [edge === "left" ? "clientX" : "clientY", size] as const;
    followPointer({ move: (event) => resize(start + press[axis] - event[axis]) });
  }

  function onkeydown(event: KeyboardEvent): void {
    const keys = edge === "left" ? ["ArrowRight", "ArrowLeft"] : ["ArrowDown", "ArrowUp"];
    if (!keys.includes(event.key)) return;
    event.preventDefault();
    resize(size + (event.key === keys[0] ? -step : step));
  }
</script>

<div
  role="separator"
  tabindex="0"
  class={edge}
  aria-label={label}
  aria-orientation={edge === "left" ? "vertical" : "horizontal"}
  aria-valuenow={size}
  aria-valuemin={least}
  aria-valuemax={most}
  {onmousedown}
  {onkeydown}
></div>

<style>
  div {
    position: absolute;
    z-index: 1;
    outline: none;
  }

  div:is(:hover, :focus-visible) {
    background: var(--accent);
  }

  .left {
    inset: 0 auto 0 -1px;
    width: 5px;
    cursor: col-resize;
  }

  .top {
    inset: -1px 0 auto;
    height: 5px;
    cursor: row-resize;
  }
</style>
