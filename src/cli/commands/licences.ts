/** `sextant licences`: the notices that the build embeds. */
import { defineCommand } from "citty";
import { asset } from "../../assets.ts";
import { print } from "../output.ts";

export const licences = defineCommand({
  meta: { name: "licences", description: "Print the licences of Sextant and of what its binary holds" },
  run: () => print(asset("licences.txt").toString()),
});
