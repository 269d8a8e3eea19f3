// Keeping the reader's place on a page that is still loading.
import { onLink } from "../base/dom.js";

/** Chromium's Back and Forward restore no place until the page has loaded, Python's files included. */
export function restorePlacesWhileLoading() {
  const loaded = new AbortController();
  const { signal } = loaded;
  /** @type {Map<string, number>} */
  const places = new Map();
  const note = () => places.set(location.hash, scrollY);
  addEventListener("scroll", note, { signal });
  onLink((link) => {
    note();
    places.delete(link.hash); // a link leads to its target, wherever the reader went from there before
  }, signal);
  addEventListener(
    "popstate",
    () => {
      const top = places.get(location.hash);
      requestAnimationFrame(() => {
        const ours = history.scrollRestoration === "auto"; // instant navigation sees to its own
        if (ours && top !== undefined) scrollTo({ top, behavior: "instant" });
      });
    },
    { signal },
  );
  addEventListener("load", () => loaded.abort());
}
