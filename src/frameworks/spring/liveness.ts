/** What Spring runs without the project naming it. */
import type { Conventions } from "../../facts/liveness.ts";

export const conventions: Conventions = {
  inertAnnotations: /^(Transactional|Slf4j|Data|Getter|Setter|Builder|ToString|EqualsAndHashCode|\w+ArgsConstructor)$/,
  typeAnnotations: /^(Service|Component|Repository|(Rest)?Controller|RequestMapping|Configuration|Api|Tag)$/,
};
