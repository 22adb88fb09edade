import { memo } from "react";

type Props = { name: string; onPick(name: string): void };

export function Label({ name, onPick }: Props) {
  const pick = () => onPick(name);
  return <button onClick={pick}>It's {name}</button>;
}

export const Row = memo((props: Props) => (
  <li>
    <Label {...props} />
  </li>
));
