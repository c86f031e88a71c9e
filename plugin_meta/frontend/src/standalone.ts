// In a file from `--format html` there is no TensorBoard. The page itself holds what its routes
// would answer; src/tensorboard/page.cc writes that.

interface Held {
  start: Record<string, string>; // The settings of the first view.
  runs: string[];
  replies: { route: string; query: Record<string, string>; base64: string }[];
}

const json = document.getElementById("tbforge-data")?.textContent;
const held: Held | undefined = json ? JSON.parse(json) : undefined;

export const isStandalone = held !== undefined;
export const mayCompare = held?.replies.some(({ route }) => route === "compare") ?? true;

const NO_COMPARISON =
  "This file does not compare these runs. For one that does: tbforge diff BASE NEW --format html";

/** Undefined in TensorBoard. */
export function readFromPage(address: string): Response | undefined {
  if (!held) return undefined;
  const [route, search] = address.split("?");
  if (route === "runs") return Response.json(held.runs);
  const asked = new URLSearchParams(search);
  const reply = held.replies.find(
    (one) =>
      one.route === route &&
      Object.entries(one.query).every(([key, value]) => asked.get(key) === value),
  );
  if (!reply) throw new Error(route === "compare" ? NO_COMPARISON : "This file lacks that part.");
  return new Response(Uint8Array.from(atob(reply.base64), (byte) => byte.charCodeAt(0)));
}

/** Provides the address and the theme, which the views take from the page around them. */
export function standInForTensorBoard(): void {
  // A viewer may show the file in a frame, whose parent is none of our business.
  Object.defineProperty(window, "parent", { value: window });
  const start = Object.entries(held?.start ?? {}).map(
    ([key, value]) => `tbforge.${key}=${encodeURIComponent(value)}`,
  );
  if (!location.hash) history.replaceState(null, "", `#${start.join("&")}`);
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => document.body.classList.toggle("dark-mode", dark.matches);
  dark.addEventListener("change", follow);
  follow();
}
