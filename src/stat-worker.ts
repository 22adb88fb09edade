/** The thread that stats files ahead of a server's sweeps. An entry point of the binary. */
import { parentPort } from "node:worker_threads";
import { type Board, readAhead } from "./project/stat-ahead.ts";

let board: Board | undefined;

parentPort?.on("message", (message: Board | number) => {
  if (typeof message !== "number") board = message;
  else if (board) readAhead(board, message);
});
