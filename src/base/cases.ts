/** One name in the cases that conventions ask for. */

/** `APIKey` as `api_key`. */
export function snake(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase();
}

/** As Vue has it. One word keeps its case, since in lower case it may be an element of HTML. */
export function kebab(name: string): string {
  return /\B[A-Z]/.test(name) ? name.replace(/\B[A-Z]/g, "-$&").toLowerCase() : name;
}

export function capitalized(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

export function uncapitalized(name: string): string {
  return name.charAt(0).toLowerCase() + name.slice(1);
}
