/** Makes the page's elements. Names reach it only as text. */

export function element<T extends HTMLElement>(selector: string): T {
  return document.querySelector<T>(selector)!;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  parent: Element,
  properties: Partial<Pick<HTMLElement, "textContent" | "className" | "title" | "dir" | "onclick">> = {},
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export function makeShape(tag: string, parent: Element, attributes: Record<string, string | number>): SVGElement {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  return parent.appendChild(shape);
}

/** A long name breaks at its separators if it can. */
export function writeName(parent: Element, name: string): void {
  for (const part of name.split(/(?<=\/|[^/._-][_-])(?![_.-])|(?<=\w)(?=\.\w{5})/))
    parent.append(part, document.createElement("wbr"));
}
