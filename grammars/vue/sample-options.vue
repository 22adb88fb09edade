<template>
  <button @click="step">{{ label }}</button>
</template>

<script>
export default {
  name: "Counter",
  data() {
    return { count: 0 };
  },
  computed: {
    label() {
      return `${this.count} clicks`;
    },
  },
  methods: {
    step() {
      this.count += 1;
    },
  },
};
</script>
