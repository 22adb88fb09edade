/** Whether a text starts as a decorator, an annotation or an attribute does, in any language. */
export function opensDecorator(text: string): boolean {
  return /^(@|#?\[)/.test(text);
}
