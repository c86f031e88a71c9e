// What is on show lives in TensorBoard's own address, as #tbforge&tbforge.view=tables&..., so that
// a link or a reload brings it back.
import { Shared, useShared } from "./hooks";

export type Params = Record<string, string>;

const PREFIX = "tbforge.";
const params = new Shared<Params>({});
let pendingWrite: number | undefined;
let knownPlace = "";

const hashParts = () => parent.location.hash.slice(1).split("&").filter(Boolean);

const placeInAddress = () =>
  hashParts()
    .filter((part) => part.startsWith(PREFIX))
    .join("&");

function readAddress(): void {
  clearTimeout(pendingWrite);
  pendingWrite = undefined;
  knownPlace = placeInAddress();
  params.set(
    Object.fromEntries(
      [...new URLSearchParams(knownPlace)].map(([key, value]) => [key.slice(PREFIX.length), value]),
    ),
  );
}

function writeAddress(isNewPlace = false): void {
  clearTimeout(pendingWrite);
  pendingWrite = undefined;
  const theirs = hashParts().filter((part) => !part.startsWith(PREFIX));
  const ours = Object.entries(params.value)
    .filter(([, value]) => value !== "")
    .map(([key, value]) => `${PREFIX}${key}=${encodeURIComponent(value)}`);
  const address = new URL(parent.location.href);
  address.hash = [...theirs, ...ours].join("&");
  if (isNewPlace && address.href !== parent.location.href)
    parent.history.pushState(parent.history.state, "", address);
  else parent.history.replaceState(parent.history.state, "", address);
  knownPlace = placeInAddress();
}

export function followAddress(): void {
  readAddress();
  parent.addEventListener("hashchange", readAddress);
}

function replace(next: Params): void {
  params.set(next);
  // Browsers limit how often the address may change, and a held key would exceed that.
  clearTimeout(pendingWrite);
  pendingWrite = window.setTimeout(() => {
    // The reader may just have gone elsewhere: the address changes before its event arrives.
    if (placeInAddress() === knownPlace) writeAddress();
    else readAddress();
  }, 100);
}

/** An empty value removes its key. */
export const setParams = (changes: Params) => replace({ ...params.value, ...changes });

/** Goes on in the browser's history, so that Back returns to the present place as it is now. */
function goTo(next: Params): void {
  if (pendingWrite !== undefined) writeAddress();
  params.set(next);
  writeAddress(true);
}

/** Goes to a view, and forgets the settings of the one before. */
export const openView = (view: string, settings: Params = {}) =>
  goTo({ run: params.value.run ?? "", view, ...settings });

/** Stays in the view, without the filters and selections that were for the other run. */
export function openRun(run: string): void {
  const { view = "", table = "", base = "", run: before = "" } = params.value;
  // A comparison keeps its base, unless that is the run chosen: then the two change places.
  goTo(view === "details" ? { run } : { run, view, table, base: base === run ? before : base });
}

/** Stays in the view with all its settings but these, and Back undoes that. */
export const openWith = (changes: Params) => goTo({ ...params.value, ...changes });

export const useParams = () => useShared(params);

export function useParam(key: string): [string, (value: string) => void] {
  return [useShared(params)[key] ?? "", (value) => setParams({ [key]: value })];
}
