export function View() {
  return <b class="x">hi</b>;
}
