<script module lang="ts">
  export const MAX_LAPS = 20;
</script>

<script lang="ts">
  import { onMount } from "svelte";
  import Lap from "./Lap.svelte";

  let laps: number[] = $state([]);

  // Records the time of one lap.
  function record(time: number): void {
    laps = [...laps, time].slice(-MAX_LAPS);
  }

  const clear = () => {
    laps = [];
  };

  onMount(clear);
</script>

<svelte:head>
  <script>function tracker() {}</script>
</svelte:head>

{#each laps as lap}
  <Lap {lap} onclick={() => laps.length > 1 && record(lap)} />
{/each}
