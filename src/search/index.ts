/** What the search tools load when they first run. */
export { rankNames } from "./names.ts";
export { previewer } from "./preview.ts";
export { checkQuery, parseQuery } from "./query.ts";
export { rankPlaces, rankSymbols } from "./rank.ts";
export { scopeOf } from "./scope.ts";
export { enclosingSymbol, matcherFor, scanText, textFiles } from "./text.ts";
