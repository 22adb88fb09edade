/**
 * Measures the page of `sextant graph` in Chromium, and saves screenshots: the first view, a folder and one inside it,
 * and the first view in half of the window.
 *
 *     bun bench/picture.ts SCREENSHOTS PROJECT...
 *
 * Indexes are kept in `SEXTANT_HOME`. `CHROMIUM` names the browser, if it is not `/usr/bin/chromium`.
 *
 * @module
 */
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { basename, resolve } from "node:path";
import { HALF, LAPTOP, launchChromium, measure, openPage, resize, settled } from "./picture-page.ts";
import { BINARY } from "./subject.ts";

const [folder, ...projects] = process.argv.slice(2);
if (!folder || projects.length === 0) throw new Error("Give a folder for the screenshots, and some projects");
mkdirSync(folder, { recursive: true });

const browser = await launchChromium(process.env.CHROMIUM ?? "/usr/bin/chromium");
for (const project of projects) {
  const stem = resolve(folder, basename(project));
  execFileSync(BINARY, ["graph", "--project", project, "--output", `${stem}.html`], { stdio: "ignore" });
  const page = await browser.newPage({ viewport: LAPTOP });
  page.on("pageerror", (error) => console.error(error));
  const look = async (name: string, act: () => Promise<unknown>): Promise<void> => {
    const began = performance.now();
    await act();
    await settled(page);
    const ms = Math.round(performance.now() - began);
    console.log(basename(project), name, JSON.stringify({ ms, ...(await measure(page)) }));
    await page.screenshot({ path: `${stem}-${name}.png` });
  };
  /** The largest group in the frame that was opened last, or else in the drawing. */
  const openLargest = () =>
    page.evaluate(() => {
      const frame = document.querySelector(".frame.picked")?.getBoundingClientRect();
      const groups = [...document.querySelectorAll<HTMLElement>(".box.group")].filter((box) => {
        const { left, top } = box.getBoundingClientRect();
        return !frame || (left > frame.left && left < frame.right && top > frame.top && top < frame.bottom);
      });
      const sizeOf = (box: HTMLElement) =>
        Number.parseInt(box.querySelector("small")!.textContent.replaceAll(",", ""), 10);
      groups.sort((a, b) => sizeOf(b) - sizeOf(a))[0]?.click();
    });

  await look("first", () => openPage(page, `${stem}.html`));
  await look("half", () => resize(page, HALF));
  await resize(page, LAPTOP);
  await look("open", openLargest);
  await look("deeper", openLargest);
  await page.close();
}
await browser.close();
