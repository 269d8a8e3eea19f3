// Gestures on a whole plot: dragging sideways, picking a row, and adding a point.
import { create } from "../base/dom.js";
import { arrow } from "./surface.js";

const REACH = 14; // pixels within which a tap picks a dot in preference to moving the probe

/** @param {import("./surface.js").Surface} surface @param {Gesture[]} gestures @param {Lab} lab */
export function mountGestures(surface, gestures, lab) {
  const { box } = surface;
  box.setAttribute("role", "group"); // an image may not hold the rings' buttons
  const [drag, pick, points] = ["drag", "pick", "points"].map((kind) =>
    gestures.find((each) => each.kind === kind),
  );
  if (!drag && !pick && !points) return;

  /** @param {number[]} pixels */
  function move(pixels) {
    if (drag) lab.send({ move: { [drag.parameter]: surface.toData(pixels)[0] } }, box);
  }

  /** The key of the row drawn nearest, within `reach`. @param {Gesture} gesture @param {number[]} pixels @param {number} reach */
  function nearest({ source, columns }, [x, y], reach) {
    const rows = lab.frame.sources[source];
    let [best, least] = [undefined, reach];
    for (const [row, key] of rows[columns.key].entries()) {
      const [px, py] = surface.toPixels([rows[columns.x][row], rows[columns.y][row]]);
      const distance = Math.hypot(px - x, py - y);
      if (distance < least) [best, least] = [key, distance];
    }
    return best;
  }

  /** @param {number[]} pixels */
  function tap(pixels) {
    const key = pick && nearest(pick, pixels, drag || points ? REACH : Number.POSITIVE_INFINITY);
    if (pick && key !== undefined) lab.send({ set: { [pick.parameter]: String(key) } }, box);
    else if (points) lab.send({ points: points.parameter, add: surface.toData(pixels) }, box);
    else move(pixels);
  }

  surface.track(box, { drag: move, tap, sideways: true });
  box.addEventListener("keydown", (event) => {
    if (points && (event.key === "+" || event.key === "Insert")) {
      return lab.send({ points: points.parameter, add: null }, box);
    }
    const steps = event.target === box && (drag || pick) && arrow(event);
    if (!steps) return;
    const gesture = /** @type {Gesture} */ (steps[0] ? (pick ?? drag) : (drag ?? pick));
    const origin = gesture.at ? lab.frame.values[gesture.at] : undefined;
    lab.send({ nudge: { [gesture.parameter]: steps[0] + steps[1] }, origin }, box);
  });

  const hints = [
    pick && `← → ${pick.label}`,
    drag && `${pick ? "↑ ↓" : "← →"} ${drag.label}`,
    points && "+ adds a point; on one, arrows move, Enter relabels, Delete removes",
  ];
  const id = `${box.getAttribute("aria-labelledby")}-${gestures[0].plot}`;
  box.append(
    create("span", { class: "el-keys", id }, lab.spell(hints.filter(Boolean).join(" · "))),
  );
  box.tabIndex = 0;
  box.dataset.gesture = drag ? "drag" : "tap";
  // As an application, the box gets the arrow keys that a screen reader would keep for itself.
  box.setAttribute("role", "application");
  box.setAttribute("aria-describedby", id);
}
