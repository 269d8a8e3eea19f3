// Rings over a plot that move by pointer or keyboard. They are real buttons, so they take focus.
import { attribute, create } from "../base/dom.js";
import { arrow } from "./surface.js";

/** @typedef {import("./surface.js").Surface} Surface */

/** Returns the function that puts the rings where their points now are. @param {Surface} surface @param {Gesture[]} gestures @param {Lab} lab */
export function mountHandles(surface, gestures, lab) {
  const followers = gestures.flatMap((gesture) => {
    if (gesture.kind === "handle") return [handle(surface, gesture, lab)];
    return gesture.kind === "points" ? [points(surface, gesture, lab)] : [];
  });
  return () => {
    if (!followers.length || !surface.view()) return;
    const [outer, inner] = [surface.box, surface.view().el].map((each) =>
      each.getBoundingClientRect(),
    );
    for (const [ring, label, data] of followers.flatMap((follow) => follow())) {
      const pixels = surface.toPixels(data);
      attribute(ring, "hidden", surface.contains(pixels, 2) ? null : "");
      attribute(
        ring,
        "aria-label",
        `${label} at ${data.map((at) => Number(Number(at).toPrecision(3))).join(", ")}`,
      );
      ring.style.left = `${pixels[0] + inner.left - outer.left}px`;
      ring.style.top = `${pixels[1] + inner.top - outer.top}px`;
    }
  };
}

/** @typedef {() => [ring: HTMLElement, label: string, place: any[]][]} Follower */

/** @param {Surface} surface */
function addRing(surface) {
  const attributes = { type: "button", class: "el-handle", title: "Drag, or use the arrow keys" };
  return surface.box.appendChild(create("button", attributes));
}

/** @param {Surface} surface @param {Gesture} gesture @param {Lab} lab @returns {Follower} */
function handle(surface, { place, sets, label }, lab) {
  const ring = addRing(surface);
  /** @param {number[]} pair */
  const named = (pair) =>
    Object.fromEntries(sets.flatMap((name, axis) => (name ? [[name, pair[axis]]] : [])));
  surface.track(ring, {
    drag: (pixels) => lab.send({ move: named(surface.toData(pixels)) }, ring),
  });
  ring.addEventListener("keydown", (event) => {
    const steps = arrow(event);
    if (!steps) return;
    const pair = sets.every(Boolean) ? steps : sets.map(() => steps[0] + steps[1]);
    lab.send(
      { nudge: Object.fromEntries(Object.entries(named(pair)).filter(([, by]) => by)) },
      ring,
    );
  });
  return () => [
    [
      ring,
      lab.spell(label),
      place.map((at) => (typeof at === "string" ? lab.frame.values[at] : at)),
    ],
  ];
}

/** @param {Surface} surface @param {Gesture} gesture @param {Lab} lab @returns {Follower} */
function points(surface, { parameter, label }, lab) {
  /** @type {HTMLElement[]} */
  const rings = [];

  /** @param {number} index */
  function make(index) {
    const ring = addRing(surface);
    const send = (/** @type {Input} */ edit) =>
      lab.send({ points: parameter, index, ...edit }, ring);
    surface.track(ring, {
      drag: (pixels) => send({ to: surface.toData(pixels) }),
      tap: () => send({ flip: true }),
      hold: () => send({ remove: true }),
    });
    ring.addEventListener("contextmenu", (event) => event.preventDefault());
    // A click with no pointer behind it comes from Enter, Space or a screen reader.
    ring.addEventListener("click", (event) => event.detail === 0 && send({ flip: true }));
    ring.addEventListener("keydown", (event) => {
      const by = arrow(event);
      if (by) send({ by });
      else if (event.key === "Delete" || event.key === "Backspace") send({ remove: true });
    });
    return ring;
  }

  return () => {
    const places = lab.frame.controls[parameter].points;
    while (rings.length < places.length) rings.push(make(rings.length));
    for (const ring of rings.splice(places.length)) {
      if (ring === document.activeElement) (rings.at(-1) ?? surface.box).focus();
      ring.remove();
    }
    return rings.map((ring, index) => [ring, `${lab.spell(label)} ${index + 1}`, places[index]]);
  };
}
