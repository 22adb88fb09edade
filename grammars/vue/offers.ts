/** The names of Vue Router's routes, by which links and redirects ask for them. */
import { isScript, type Offer, type OfferRule } from "../../src/facts/offers.ts";

/** A record has a path beside its name, and a link has none. */
const RECORD = /\bpath:[^{}]*?\bname:\s*['"]([^'"\s]+)['"]|\bname:\s*['"]([^'"\s]+)['"](?=[^{}]*\bpath:)/g;
/** A name of one word may be anything's. */
const NAVIGATES = /\b(to|redirect|route\w*|push|replace|resolve|next|navigateTo|return)\b[^;]{0,80}$/i;

export const offers: OfferRule = ({ path, text }) => {
  if (!isScript(path) || !/vue-router|\.vue['"]/.test(text)) return [];
  return [...text.matchAll(RECORD)].map(([, after, before]): Offer => {
    const name = (after ?? before)!;
    return {
      id: `vue route ${name}`,
      subject: `the route ${name}`,
      words: [name],
      isUse({ path, before, after }) {
        if (!isScript(path) || !/['"`]$/.test(before) || !/^['"`]/.test(after)) return false;
        if (/\b(name|route\w*|view)\s*(:|[!=]==?)\s*.$/i.test(before)) return /\W/.test(name) || NAVIGATES.test(before);
        return /\W/.test(name) && !/\b\$?t[ce]?\(.$/.test(before);
      },
    };
  });
};
