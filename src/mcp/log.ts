/** A server's diagnostics. They go to stderr, because stdout carries the protocol. */
export function log(message: string): void {
  process.stderr.write(`${message.replace(/^/gm, "[sextant] ")}\n`);
}
