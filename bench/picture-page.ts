/** Opens the page of a picture in a real browser, and measures what is on the screen. */
import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";

export const LAPTOP = { width: 1366, height: 768 };
export const HALF = { width: 683, height: 768 };

export interface Measures {
  boxes: number;
  arrows: number;
  /** Arrows that run through a box or a frame that is neither one of their ends nor around one. */
  crossing: string[];
  /** Boxes and titles whose text does not fit them. */
  overflowing: string[];
  /** In pixels on the screen. */
  smallestText: number;
  fits: boolean;
}

export function launchChromium(executablePath: string): Promise<Browser> {
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export async function openPage(page: Page, file: string, hash = ""): Promise<void> {
  await page.goto(pathToFileURL(file).href + hash);
  await settled(page);
}

export async function settled(page: Page): Promise<void> {
  await page.waitForSelector('main[aria-busy="false"]');
}

export async function resize(page: Page, size: { width: number; height: number }): Promise<void> {
  await page.setViewportSize(size);
  // The page hears of it with the next frame.
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await settled(page);
}

export function measure(page: Page): Promise<Measures> {
  return page.evaluate(() => {
    const all = <T extends Element>(selector: string) => [...document.querySelectorAll<T>(selector)];
    const parts = all<HTMLElement>("#sheet > [data-item]").map((part) => ({
      part,
      area: part.getBoundingClientRect(),
    }));
    const holds = (area: DOMRect, { x, y }: { x: number; y: number }, margin: number): boolean =>
      x > area.left + margin && x < area.right - margin && y > area.top + margin && y < area.bottom - margin;
    const arrows = all<SVGPathElement>("path.arrow");
    const crossing = arrows.flatMap((path) => {
      const ends = parts.filter(
        ({ part }) => part.dataset.item === path.dataset.from || part.dataset.item === path.dataset.to,
      );
      const others = parts.filter(
        ({ area }) => !ends.some((end) => holds(area, end.area, -1) && area.width >= end.area.width),
      );
      const points = Array.from({ length: path.getTotalLength() / 3 }, (_, at) =>
        path.getPointAtLength(at * 3).matrixTransform(path.getScreenCTM()!),
      );
      return others.flatMap(({ part, area }) =>
        points.some((point) => holds(area, point, 1)) ? part.textContent : [],
      );
    });
    const sheet = document.querySelector<HTMLElement>("#sheet")!;
    const zoom = sheet.getBoundingClientRect().width / sheet.offsetWidth;
    const sizes = all("#sheet b, #sheet small, #sheet .caption").map((text) =>
      Number.parseFloat(getComputedStyle(text).fontSize),
    );
    const overflowing = all<HTMLElement>("#sheet .box, #sheet .frame").filter(
      (part) => part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1,
    );
    const main = document.querySelector("main")!;
    return {
      boxes: all("#sheet .box").length,
      arrows: arrows.length,
      crossing,
      overflowing: overflowing.map(({ textContent }) => textContent),
      smallestText: Math.round(Math.min(...sizes) * zoom * 10) / 10,
      fits: main.scrollWidth <= main.clientWidth + 1 && main.scrollHeight <= main.clientHeight + 1,
    };
  });
}
