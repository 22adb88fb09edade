import { expect, test } from "bun:test";
import { checkEdges, checkRoutes, entriesOf } from "../support/memory.ts";

const files = {
  "web/package.json": '{"dependencies": {"next": "15"}}',
  "web/next.config.mjs": 'export default {\n  // basePath: "/old",\n  basePath: "/shop" };',
  "web/src/app/(main)/tins/[id]/page.tsx":
    "export default function Tin() {}\nexport function generateMetadata() {}\nexport function helper() {}",
  "web/src/app/api/[...slug]/route.ts":
    "function any() {}\nexport { any as GET, any as POST };\nexport const PUT = guarded(async () => {});",
  "web/src/app/_parts/page.tsx": "export default function Part() {}",
  "web/src/app/@modal/(.)tins/page.tsx": "export default function Modal() {}",
  "web/src/pages/api/jars/index.ts": "function jars() {}\nexport default guarded(jars);",
  "web/src/pages/index.tsx": "export default function Home() {}",
  "web/src/pages/_app.tsx": "export default function App() {}",
  "web/src/middleware.ts": "export function middleware() {}",
  "web/src/parts/pages/list.tsx": "export default function List() {}",
  "other/package.json": "{}",
  "other/pages/about.tsx": "export default function About() {}",
};

test("both routers take paths from the names of files", () =>
  checkRoutes(files, [
    "GET /shop/tins/{id} Tin",
    "GET /shop/api/{slug} any",
    "POST /shop/api/{slug} any",
    "PUT /shop/api/{slug} PUT",
    "* /shop/api/jars jars",
    "GET /shop Home",
  ]));

test("what is run by name is an entry point", async () =>
  expect(await entriesOf(files)).toEqual([
    "App",
    "Home",
    "Modal",
    "Part",
    "Tin",
    "generateMetadata",
    "jars",
    "middleware",
  ]));

test("only an optional catch-all takes its parent's path", () =>
  checkEdges(
    {
      "next.config.js": "",
      "app/tins/[...slug]/route.ts": "export function GET() {}",
      "pages/api/lids/[[...slug]].ts": "export default function lids() {}",
      "use.ts": `
        fetch("/tins"); // => none
        fetch("/tins/a/b"); // => GET
        fetch("/api/lids"); // => lids`,
    },
    "request",
  ));
