<!-- The stretch of a track between two amounts. Its figure is always written beside it. -->
<script lang="ts">
  interface Props {
    from?: number;
    to: number;
    whole: number;
    /** The name of a CSS custom property. */
    color: string;
  }

  const { from = 0, to, whole, color }: Props = $props();

  const percent = (amount: number): string => `${whole > 0 ? (100 * amount) / whole : 0}%`;
</script>

<div class="track">
  <div
    style:margin-left={percent(Math.min(from, to))}
    style:width={percent(Math.abs(to - from))}
    style:background="var({color})"
  ></div>
</div>

<style>
  /* The padding is room for the sliver that stands for nothing, at the far end. */
  .track {
    margin: 3px 0;
    padding-right: 2px;
    overflow: hidden;
    border-radius: 2px;
    background: var(--hover);
  }

  .track > div {
    min-width: 2px;
    height: 8px;
    border-radius: 2px;
  }
</style>
