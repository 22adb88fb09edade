/** The arguments that several tools share. Spread them into a tool's `input`. */
import * as z from "zod";

export const pagingArgs = {
  limit: z.int().min(1).optional(),
  offset: z.int().min(0).optional(),
};

export const filterArgs = {
  kind: z.string().optional(),
  language: z.string().optional(),
  path: z.string().optional(),
};

export const outlineArgs = { file: z.string().min(1), depth: z.int().min(1).optional(), ...pagingArgs };

export const searchArgs = { query: z.string(), ...filterArgs, ...pagingArgs };
