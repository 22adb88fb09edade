/** The page of `sextant graph`, as a user meets it in a real browser. */
import { afterAll, afterEach, describe, expect, test } from "bun:test";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { HALF, LAPTOP, launchChromium, measure, openPage, resize, settled } from "../bench/picture-page.ts";
import { project } from "./support/sextant.ts";

const CHROMIUM = Bun.which("chromium") ?? Bun.which("chromium-browser") ?? Bun.which("google-chrome");
const FIREFOX = Bun.which("firefox-esr") ?? Bun.which("firefox");
const MARKUP = "<!--<script>bold";
const LONG_NAMES = ["と".repeat(60), "مرحبا".repeat(9), "W".repeat(90)];

const many = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, n) => entry(n)));
const go = (name, imported, body) => `package ${name}\n\n${imported ? `import "${imported}"\n\n` : ""}${body}\n`;
const AREAS = ["cart", "till", "shelf", "desk", "gate"];
const app = project({
  "go.mod": "module shop\n",
  Makefile: "all:\n\tgo build\n",
  "scripts/release.py": "print(1)\n",
  "cmd/main.go": go("main", "shop/server", "func main() { server.Serve() }"),
  "server/serve.go": go("server", "net/http", 'func Serve() { http.HandleFunc("GET /api/items", List) }'),
  "server/list.go": go("server", "shop/store", "func List() { store.Load0(); store.Load1() }"),
  ...many(18, (n) => [`store/s${n}.go`, go("store", "", `func Load${n}() {}`)]),
  ...many(9, (n) => [`server/s${n}_test.go`, go("server", "shop/store", `func Test${n}() { store.Load${n + 5}() }`)]),
  "gen/api.pb.go": go("gen", "shop/store", "func Made() { store.Load3() }"),
  "web/api/items.ts": 'export function items() { return fetch("/api/items"); }\nexport function hub() {}\n',
  ...many(161, (n) => {
    const next =
      n < 156 ? `import "../../${AREAS[(n + 1 + (n % 3)) % 5]}/part${(n + 1 + (n % 3)) % 3}/f${n + 1 + (n % 3)}";` : "";
    const body = n < 10 ? "hub();" : n === 10 ? "items();" : "";
    const text = `import { hub, items } from "../../api/items";\n${next}\nexport function use${n}() { ${body} }\n`;
    return [`web/${AREAS[n % 5]}/part${n % 3}/f${n}.ts`, text];
  }),
  "web/api/both.ts": 'import "./again";\n',
  "web/api/again.ts": 'export * from "./ring/a";\n',
  ...many(5, (n) => [`web/api/ring/${"abcde"[n]}.ts`, `import "./${"bcdea"[n]}";\n`]),
  "web/api/caller.ts": 'import { use0 } from "../cart/part0/f0";\nuse0();\n',
  ...many(3, (n) => [`web/api/names/${LONG_NAMES[n]}.ts`, 'import "../again";\n']),
  [`web/api/names/${MARKUP}.ts`]: 'import "../again";\n',
});

let pages = 0;
function pageOf(...target) {
  const file = join(app.env.HOME, `page${pages++}.html`);
  expect(app.run("graph", ...target, "--output", file).status).toBe(0);
  return file;
}
const WHOLE = pageOf();

/** What a user does and sees. */
function user(page) {
  const done = async (action) => {
    await action;
    await settled(page);
  };
  const part = (name) => page.locator(`#sheet button[title=${JSON.stringify(name)}]`);
  return {
    page,
    part,
    done,
    click: (name) => done(part(name).click()),
    press: (key) => done(page.keyboard.press(key)),
    async find(words) {
      await page.fill("#search", words);
      await done(page.press("#search", "Enter"));
    },
    titles: (selector) => page.locator(`#sheet ${selector}`).evaluateAll((all) => all.map(({ title }) => title)),
    headings: () => page.locator("section h2").allTextContents(),
    zoom: () => page.evaluate(() => new DOMMatrix(document.querySelector("#sheet").style.transform).a),
    /** Where each box is on the screen. */
    places: () =>
      page
        .locator("#sheet button")
        .evaluateAll((all) =>
          all.map((box) =>
            [box.title, ...["x", "y"].map((side) => Math.round(box.getBoundingClientRect()[side] / 3))].join(),
          ),
        ),
  };
}

const SOUND = { crossing: [], overflowing: [] };

describe.skipIf(!CHROMIUM)(`in Chromium${CHROMIUM ? "" : " (none is on the PATH)"}`, async () => {
  const browser = CHROMIUM && (await launchChromium(CHROMIUM));
  const problems = [];
  afterAll(() => browser?.close());
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(problems.splice(0)).toEqual([]);
  });
  async function visit(file = WHOLE, hash = "") {
    const page = await browser.newPage({ offline: true, viewport: LAPTOP });
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || problems.push(request.url()));
    await openPage(page, file, hash);
    return user(page);
  }

  test("the first view has the main parts and the requests between them, and the rest behind a switch", async () => {
    const { page, titles, done } = await visit();
    const first = await titles(".box");
    expect(first).toEqual(expect.arrayContaining(["cmd/main.go", "server/", "store/", "web/cart/", "web/api/"]));
    expect(first.filter((name) => /store\/s|test|gen|Makefile|scripts/i.test(name))).toEqual([]);
    expect(await page.locator(".caption.request").allTextContents()).toEqual(["request"]);
    await done(page.check("#aside"));
    expect(await titles(".box")).toEqual([...first, "Generated and vendored", "Scripts and other files", "Tests"]);
  });

  test("no arrow runs through a box, with all of them drawn too", async () => {
    const { page, done, click } = await visit();
    const first = await measure(page);
    expect(first).toMatchObject({ ...SOUND, fits: true });
    await click("web/cart/");
    await done(page.check("#all"));
    const all = await measure(page);
    expect([all.crossing, all.arrows > first.arrows]).toEqual([[], true]);
    // The measure itself can tell.
    await page.evaluate(() => document.querySelector("path.arrow").setAttribute("d", "M0,0 L900,700 L0,700 L900,0"));
    expect((await measure(page)).crossing).not.toEqual([]);
  });

  test("an arrow into a Go package counts the files that the code uses, and no test's", async () => {
    const { page, part } = await visit();
    const [from, to] = await Promise.all(["server/", "store/"].map((name) => part(name).getAttribute("data-item")));
    const width = await page.locator(`path[data-from="${from}"][data-to="${to}"]`).getAttribute("stroke-width");
    expect(Number(width)).toBeCloseTo(1.2 + Math.log10(2));
    expect(app.run("graph").stdout).toContain(`n${from} -->|2| n${to}`);
  });

  test("an opened folder is a frame in full view, that can be read and keeps the user's zoom", async () => {
    const { page, click, press, zoom, titles } = await visit();
    for (const folder of ["web/cart/", "web/cart/part0/"]) {
      await click(folder);
      expect(await titles(".frame.picked > .title")).toEqual([folder]);
      expect((await measure(page)).smallestText).toBeGreaterThanOrEqual(12);
      const [frame, window] = await Promise.all(
        [".frame.picked", "main"].map((one) => page.locator(one).boundingBox()),
      );
      expect(frame.x >= window.x && frame.y >= window.y && frame.x + frame.width <= window.x + window.width).toBe(true);
    }
    await press("+");
    const chosen = await zoom();
    await click("web/cart/part0/f0.ts");
    await click("web/till/");
    expect(await zoom()).toBeCloseTo(chosen);
    await click("web/cart/");
    expect(await titles(".title")).toEqual(["web/", "web/till/"]);
  });

  test.each([
    [["use0"], "hub (web/api/items.ts)", "Used by: 10, of which 1 in this picture"],
    [["web/cart/part0/f0.ts"], "web/api/items.ts", "Imported by: 161, of which 1 in this picture"],
    [["web/api"], "web/api/items.ts", "Imported by: 161, of which 0 in this picture"],
    [["pkg:net/http"], "server/serve.go", "Imported by: 1, of which 0 in this picture"],
  ])("on the page of %j, %s has the project's counts", async (target, name, heading) => {
    const { find, headings } = await visit(pageOf(...target));
    await find(name);
    expect(await headings()).toContain(heading);
  });

  test("a cycle is shown in order from the picked file back to it, also where it leaves the picture", async () => {
    const ring = (letters) => [...letters].map((letter) => `web/api/ring/${letter}.ts`);
    const own = await visit(pageOf("web/api/ring/c.ts"));
    expect(await own.page.locator("path.cyclic").count()).toBe(5);
    await own.click("web/api/ring/c.ts");
    expect(await own.page.locator("section ol li").allTextContents()).toEqual(ring("cdeabc"));
    const beside = await visit(pageOf("web/api/again.ts"));
    await beside.click("web/api/ring/a.ts");
    expect(await beside.page.locator("section ol li").allTextContents()).toEqual(ring("abcdea"));
  });

  test("every importer is listed", async () => {
    const { page, find, headings } = await visit();
    await find("api/items.ts");
    expect(await headings()).toContain("Imported by: 161");
    expect(await page.locator('h2:text("Imported by") + ul li').count()).toBe(161);
  });

  test("in half of the screen the drawing takes the whole width, and stays readable", async () => {
    const { page, click } = await visit();
    await resize(page, HALF);
    expect(await measure(page)).toMatchObject({ ...SOUND, fits: true });
    await click("store/");
    expect((await page.locator("main").boundingBox()).width).toBe(HALF.width);
    expect((await measure(page)).smallestText).toBeGreaterThanOrEqual(12);
  });

  test("the keyboard reaches, opens, moves and zooms, within limits", async () => {
    const { page, press, titles, zoom, headings } = await visit();
    await page.focus("#search");
    const before = await headings();
    await press("Enter");
    expect(await headings()).toEqual(before);
    const focused = () => page.evaluate(() => document.activeElement.title);
    for (let tabs = 0; tabs < 40 && (await focused()) !== "store/"; tabs++) await page.keyboard.press("Tab");
    await press("Enter");
    expect([await focused(), await titles(".frame.picked > .title")]).toEqual(["store/", ["store/"]]);
    for (let times = 0; times < 12; times++) await page.keyboard.press("+");
    expect(await zoom()).toBe(2.5);
    const top = await page.evaluate(() => document.querySelector("main").scrollTop);
    await page.keyboard.press("ArrowUp");
    await page.waitForFunction((old) => document.querySelector("main").scrollTop < old, top);
    for (let times = 0; times < 20; times++) await page.keyboard.press("-");
    expect(await zoom()).toBe(0.25);
  });

  test("Back gives the earlier pick, and a reload or a link the same view", async () => {
    const { page, find, done, headings, press, places } = await visit();
    await find("api/items.ts");
    await page.evaluate(() => document.querySelector("aside").scrollTo(0, 900));
    await find("part1/f1.ts");
    expect(await page.evaluate(() => document.querySelector("aside").scrollTop)).toBe(0);
    await done(page.goBack());
    expect((await headings())[0]).toBe("web/api/items.ts");

    const address = page.url();
    await page.focus("main");
    await press("+");
    await page.waitForFunction((old) => location.href !== old, address);
    const view = [await places(), await headings()];
    await done(page.reload());
    expect([await places(), await headings()]).toEqual(view);
    const shared = await visit(WHOLE, new URL(page.url()).hash);
    expect([await shared.places(), await shared.headings()]).toEqual(view);
    const odd = await visit(WHOLE, "#open=gone&pick=%3Cb%3E&at=x,1");
    expect(await odd.titles(".box")).toContain("web/");
  });

  test("long names in any script fit their boxes, and markup stays text", async () => {
    const { page, find, titles } = await visit();
    await find("bold");
    expect(await titles(".box")).toEqual(
      expect.arrayContaining([...LONG_NAMES, MARKUP].map((name) => `web/api/names/${name}.ts`)),
    );
    expect(await measure(page)).toMatchObject(SOUND);
  });
});

// Playwright drives only its own build of Firefox.
test.skipIf(!FIREFOX)(`the main path works in Firefox${FIREFOX ? "" : " (none is on the PATH)"}`, async () => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: FIREFOX,
    env: app.env,
    defaultViewport: LAPTOP,
  });
  try {
    const page = await browser.newPage();
    const heading = (text) =>
      page.waitForFunction((wanted) => document.querySelector("section h2")?.textContent === wanted, {}, text);
    await openPage(page, WHOLE);
    expect(await measure(page)).toMatchObject({ ...SOUND, fits: true });
    await page.click('#sheet [title="web/cart/"]');
    await page.waitForSelector('#sheet [title="web/cart/part0/"]');
    await page.type("#search", "api/items.ts\n");
    await heading("web/api/items.ts");
    await settled(page);
    expect(await page.$$eval("section h2", (all) => all.map(({ textContent }) => textContent))).toContain(
      "Imported by: 161",
    );
    expect(await measure(page)).toMatchObject(SOUND);
    await page.click("#back");
    await heading("web/cart/");
  } finally {
    await browser.close();
  }
});
