// Sideways drags on native controls, which must leave a vertical swipe to scroll the page.

const SLOP = 6; // pixels that a tap may wander

/**
 * Follow a press. `drag` gets the pixels moved sideways, once that is the way it is going.
 * @param {PointerEvent} down @param {{drag: (pixels: number) => void, tap: () => void}} on
 */
function follow(down, { drag, tap }) {
  const press = new AbortController();
  const { signal } = press;
  let sideways = false;
  addEventListener(
    "pointermove",
    ({ clientX, clientY }) => {
      const [dx, dy] = [clientX - down.clientX, clientY - down.clientY];
      sideways ||= Math.abs(dx) > Math.max(SLOP, Math.abs(dy));
      if (sideways) drag(dx);
      else if (down.pointerType === "touch" && Math.abs(dy) > SLOP) press.abort();
    },
    { signal },
  );
  addEventListener("pointerup", () => sideways || tap(), { signal });
  for (const type of ["pointerup", "pointercancel"])
    addEventListener(type, () => press.abort(), { signal });
}

/**
 * Hear of a slider's moves. A phone moves it as soon as it is touched, so that move is taken back
 * until the touch proves to be a tap or a drag.
 * @param {HTMLInputElement} input @param {(position: string) => void} move
 */
export function onSlide(input, move) {
  /** @type {{from: string, to?: string} | undefined} */
  let held;
  function release() {
    const to = held?.to;
    held = undefined;
    if (to !== undefined) move(to);
  }
  input.addEventListener("pointerdown", (down) => {
    held = down.pointerType === "touch" ? { from: input.value } : undefined;
    if (held) follow(down, { drag: release, tap: release });
  });
  for (const type of ["touchend", "touchcancel"])
    input.addEventListener(type, () => setTimeout(() => (held = undefined)), { passive: true });
  input.addEventListener("input", () => {
    if (!held) return move(input.value);
    [held.to, input.value] = [input.value, held.from];
  });
}

/**
 * Let a number be dragged. A tap puts the caret in it, and from then on a press selects text.
 * @param {HTMLInputElement} input @param {() => number} stride pixels to a step
 * @param {(steps: number) => void} nudge
 */
export function onScrub(input, stride, nudge) {
  input.addEventListener("pointerdown", (down) => {
    if (down.button !== 0 || document.activeElement === input) return;
    down.preventDefault();
    input.setPointerCapture(down.pointerId);
    const pixels = stride();
    let taken = 0;
    follow(down, {
      drag(dx) {
        const steps = Math.round(dx / pixels) - taken;
        taken += steps;
        if (steps) nudge(steps);
      },
      tap() {
        input.focus();
        input.select();
      },
    });
  });
  // The label around it would give it the focus after a drag.
  input.addEventListener("click", (event) => event.preventDefault());
}
