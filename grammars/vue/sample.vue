<template>
  <template v-if="items.length > 0">
    <CartRow v-for="item in items" :key="item.id" @remove="remove(item)" />
  </template>
  <script type="application/ld+json">{ "@type": "Order" }</script>
</template>

<script lang="ts">
export interface Item {
  id: number;
  cents: number;
}
</script>

<!-- <script>function retired() {}</script> -->
<script setup lang="ts" generic="T extends Array<Item>">
import { computed, ref } from "vue";
import CartRow from "./CartRow.vue";

const items = ref<Item[]>([]);
const total = computed(() => items.value.reduce((sum, item) => sum + item.cents, 0));

/** Takes an item out of the cart. */
function remove(item: Item): void {
  items.value = items.value.filter(({ id }) => id !== item.id);
}
</script>

<style scoped>
.cart { display: grid; }
</style>
