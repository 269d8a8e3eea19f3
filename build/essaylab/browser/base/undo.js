// Keeping the points that a reader has placed, when something else that they do discards them.

export class Undo {
  /** @type {Record<string, string> | null} The last state that had them. */
  state = null;
  /** @type {Set<string>} The parameters whose points are the reader's own. */
  #placed = new Set();

  /**
   * @param {Input} input what has been applied @param {Record<string, string>} before
   * @param {Reply} reply
   */
  note(input, before, { state = {}, controls = {} }) {
    const own = input.reset && !input.undo ? [] : [input.points, ...Object.keys(input.set ?? {})];
    for (const name of Object.keys(controls).filter((each) => controls[each].points)) {
      if (own.includes(name)) {
        this.#placed.add(name);
        this.state = null;
      } else if (
        before[name] !== state[name] &&
        this.#placed.delete(name) &&
        before[name] !== undefined
      ) {
        this.state = before;
      }
    }
  }
}
