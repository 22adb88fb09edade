/** The page's script, which `build/assets.ts` bundles: it turns what the user does into a state, and shows that. */
import { groupsAround, type Picture } from "../../../query/picture/picture.ts";
import { Address, type State, stepsTaken } from "./address.ts";
import { Camera, READABLE } from "./camera.ts";
import { Drawing } from "./drawing.ts";
import { element } from "./elements.ts";
import { type Fitted, Fitter } from "./fitting.ts";
import { holder, Panel } from "./panel.ts";

const ZOOM_STEP = 1.25;
const SETTLE_MS = 150;

const picture: Picture = JSON.parse(element("#picture").textContent);
const { items, links } = picture;
const [main, sheet] = [element("main"), element("#sheet")];
const [search, allArrows, withAside] = ["#search", "#all", "#aside"].map(element<HTMLInputElement>) as [
  HTMLInputElement,
  HTMLInputElement,
  HTMLInputElement,
];
const address = new Address(items);
const drawing = new Drawing(items, sheet, element("#bench"));
const camera = new Camera(main, sheet, noteMove);
const panel = new Panel(picture, element("section"), choose);
const fitter = new Fitter(picture, drawing, camera);

let state = address.read();
let shown: Fitted & { key: string };
let matches: number[] = [];
/** The page scrolls too, which is no reason to stop fitting the window. */
let isUsersScroll = false;
let work = Promise.resolve();
let [moving, resizing] = [0, 0];

/** One thing at a time, since a layout is awaited. */
function inTurn(job: () => Promise<void>): void {
  main.ariaBusy = "true";
  const own = work.then(job).finally(() => {
    if (work === own) main.ariaBusy = "false";
  });
  work = own;
}

async function show(next: State): Promise<void> {
  const keyOf = (open: Set<number> | undefined) => JSON.stringify([open && [...open], next.allArrows, next.withAside]);
  state = next;
  if (shown?.key !== keyOf(next.open)) {
    const fitted = await fitter.fit(next);
    const focused =
      sheet.contains(document.activeElement) && Number((document.activeElement as HTMLElement).dataset.item);
    shown = { ...fitted, key: keyOf(fitted.open) };
    drawing.show(shown.view, shown.arrangement);
    if (focused !== false) (drawing.buttonOf(focused) ?? main).focus({ preventScroll: true });
  }
  const { view, arrangement } = shown;
  [allArrows.checked, withAside.checked, search.value] = [next.allArrows, next.withAside, ""];
  element("#status").textContent = `${arrangement.routes.length} of ${view.arrows.length} arrows`;
  drawing.mark("picked", new Set([next.picked]));
  fillPanel();
  stress(items[next.picked ?? -1]?.group ? undefined : next.picked);
  camera.frame(arrangement, next.camera);
}

/** A step keeps the zoom, and keeps `anchor` where it is on the screen as far as all of it can then be seen. */
function step(change: (open: Set<number>) => Partial<State>, anchor?: number): void {
  inTurn(async () => {
    clearTimeout(moving);
    const [zoom, x, y] = camera.position;
    if (state.camera) address.write({ ...state, camera: [zoom, x, y] }, "amend");
    const before = shown.arrangement.places.get(anchor ?? -1);
    await show({ ...state, open: shown.open, ...change(new Set(shown.open)) });
    const after = anchor === undefined ? undefined : shown.arrangement.places.get(anchor);
    if (after) {
      const isFitted = !state.camera && camera.zoom < zoom;
      const kept = isFitted ? Math.max(READABLE, camera.zoom) : zoom;
      camera.frame(shown.arrangement, [kept, x + after.x - (before ?? after).x, y + after.y - (before ?? after).y]);
      camera.reveal(after);
      if (state.camera || camera.zoomFor(shown.arrangement) < kept) state.camera = camera.position;
    }
    address.write(state, "step");
    element<HTMLButtonElement>("#back").disabled = false;
  });
}

/** Brings an item into view and describes it. A group opens. */
function choose(at: number): void {
  const around = groupsAround(items, at);
  const isAside = items[around.at(-1) ?? at]!.aside === true;
  const groups = items[at]!.group ? [...around, at] : around;
  step((open) => ({ open: open.union(new Set(groups)), picked: at, withAside: state.withAside || isAside }), at);
}

function close(at: number): void {
  const holds = holder(picture, at);
  step((open) => ({ open: new Set([...open].filter((group) => !holds(group))), picked: undefined }), at);
}

function fillPanel(): void {
  const words = search.value.toLowerCase().match(/\S+/g);
  matches = words ? panel.search(words) : [];
  if (!words) panel.describe(state.picked);
  drawing.mark("match", new Set(matches.map((at) => shown.view.boxOf[at] ?? at)));
}

/** Marks what an item uses and what uses it, also where no arrow of their own is drawn. */
function stress(at: number | undefined): void {
  const [used, users] = [new Set<number | undefined>(), new Set<number | undefined>()];
  const { boxOf } = shown.view;
  const holds = at === undefined ? () => false : holder(picture, at);
  for (const { from, to } of at === undefined ? [] : links) {
    if (holds(from) !== holds(to)) (holds(from) ? used : users).add(boxOf[holds(from) ? to : from]);
  }
  drawing.mark("used", used);
  drawing.mark("user", users);
  const reach = (boxes: Iterable<number | undefined>) =>
    new Set([...boxes].flatMap((box) => (box === undefined ? [] : [box, ...groupsAround(items, box)])));
  const [own, out, into] = [reach([at]), reach(used), reach(users)];
  drawing.stress(
    at === undefined ? undefined : ({ from, to }) => (own.has(from) && out.has(to)) || (own.has(to) && into.has(from)),
  );
}

function noteMove(): void {
  state.camera = camera.position;
  clearTimeout(moving);
  moving = window.setTimeout(() => address.write({ ...state, open: shown.open }, "amend"), SETTLE_MS);
}

function zoomBy(factor: number): void {
  camera.zoomBy(factor);
  noteMove();
}

function refit(): void {
  inTurn(async () => {
    await show({ ...state, camera: undefined });
    address.write(state, "amend");
  });
}

function itemAt({ target }: Event): number | undefined {
  const at = (target as HTMLElement).closest<HTMLElement>("button[data-item]")?.dataset.item;
  return at === undefined ? undefined : Number(at);
}

sheet.onclick = (event) => {
  const at = itemAt(event);
  if (at !== undefined) (shown.open.has(at) ? close : choose)(at);
};
for (const type of ["pointerover", "focusin"]) {
  main.addEventListener(type, (event) => {
    const at = itemAt(event) ?? state.picked;
    if (shown) stress(shown.open.has(at ?? -1) ? undefined : at);
  });
}
main.onscroll = () => {
  if (main.ariaBusy === "false" && camera.position.join() !== state.camera?.join() && isUsersScroll) noteMove();
};
for (const type of ["pointerdown", "keydown"]) main.addEventListener(type, () => (isUsersScroll = true));

document.onkeydown = (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey || (target === search && key !== "Enter" && key !== "Escape")) return;
  const actions: Record<string, () => void> = {
    "+": () => zoomBy(ZOOM_STEP),
    "=": () => zoomBy(ZOOM_STEP),
    "-": () => zoomBy(1 / ZOOM_STEP),
    0: refit,
    "/": () => search.focus(),
    Escape: () => step(() => ({ picked: undefined })),
    ...(target === search && { Enter: () => matches[0] !== undefined && choose(matches[0]) }),
  };
  if (!Object.hasOwn(actions, key)) return;
  event.preventDefault();
  actions[key]!();
};
search.oninput = fillPanel;
allArrows.onchange = () => step(() => ({ allArrows: !state.allArrows, camera: undefined }));
withAside.onchange = () => step(() => ({ withAside: !state.withAside, picked: undefined, camera: undefined }));
withAside.parentElement!.hidden = !items.some(({ aside }) => aside);
element("#in").onclick = () => zoomBy(ZOOM_STEP);
element("#out").onclick = () => zoomBy(1 / ZOOM_STEP);
element("#fit").onclick = refit;
element("#back").onclick = () => history.back();
element("#reset").onclick = () =>
  step(() => ({ open: undefined, picked: undefined, allArrows: false, withAside: false, camera: undefined }));
window.onresize = () => {
  clearTimeout(resizing);
  main.ariaBusy = "true";
  resizing = window.setTimeout(() => {
    isUsersScroll = false;
    if (!state.open) fitter.forget();
    refit();
  }, SETTLE_MS);
};
window.onpopstate = () => {
  clearTimeout(moving);
  element<HTMLButtonElement>("#back").disabled = stepsTaken() === 0;
  inTurn(() => show(address.read()));
};

element("h1").textContent = picture.title;
document.title = `${picture.title} - Sextant`;
element<HTMLButtonElement>("#back").disabled = stepsTaken() === 0;
inTurn(() => show(state));
