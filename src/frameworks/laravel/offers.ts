/** A console command's name, in Laravel and Symfony. Scripts ask for it too, and the facts keep no signature of several lines. */
import type { OfferRule } from "../../facts/offers.ts";

const DECLARED =
  /(?:\$(?:signature|defaultName)\s*=|#\[(?:Signature|AsCommand)\((?:\s*name:)?|Artisan::command\()\s*['"]\s*([\w:.-]+)/g;
const ASKS = /(\b(artisan|console)['"]?,? +['"]?|\b(artisan|command|call\w*|queue|find)\(\s*['"])$/;

export const offers: OfferRule = ({ path, text }) =>
  (path.endsWith(".php") ? [...text.matchAll(DECLARED)] : []).map(([, name]) => ({
    id: `command ${name}`,
    subject: `the command ${name}`,
    words: [name!],
    isUse: ({ before, after }) => ASKS.test(before) && !/^[:-]/.test(after),
  }));
