/** SQL in any common dialect: tables and their columns, views, routines, triggers and types. */
import type { Language } from "../../src/extract/language.ts";
import { scanSql } from "./definitions.ts";

export const sql: Language = {
  name: "sql",
  commentLine: /^\s*(--|\/\*|\*\s)/,
  longLines: true,
  extensions: [".sql", ".ddl", ".psql", ".pgsql", ".mysql", ".tsql", ".plsql", ".pks", ".pkb", ".hql", ".cql"],
  scan: scanSql,
};
