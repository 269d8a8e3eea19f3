// Runs KaTeX on a JSON list of [tex, "inline" | "display" | "define"].
// Each answer is {html, slots}, {error}, or nothing for a sound definition.
import { finish, request, tool } from "./tools.js";

const katex = tool("katex");
tool("katex/contrib/mhchem");

// What only the page knows is set as a number that nobody types, so that it gets a number's spacing,
// size and height. That number then gives way to the slot's index, between two private characters.
const STAND_IN = "908172635";
const FOUND = new RegExp(`${STAND_IN}(\\d{4})`, "g");
/** @type {string[][]} */
let slots = [];
/** @type {Record<string, unknown>} */
const macros = {};
for (const name of ["live", "liveterm", "ref", "eqref"]) {
  macros[`\\${name}`] = (/** @type {any} */ context) => {
    const tokens = /** @type {{text: string}[]} */ (context.consumeArgs(1)[0]).toReversed();
    slots.push([name, tokens.map(({ text }) => text).join("")]);
    return `{${STAND_IN}${String(slots.length - 1).padStart(4, "0")}}`;
  };
}

const asked = /** @type {[string, string][]} */ (JSON.parse(String(request())));
const answers = asked.map(([tex, mode]) => {
  slots = [];
  try {
    const html = katex.renderToString(tex, {
      displayMode: mode === "display",
      globalGroup: mode === "define",
      macros,
      maxExpand: 100_000,
      strict: false,
    });
    if (mode === "define") return {};
    if (html.includes('eqn-num"></span>')) return { error: "a macro may not begin numbered rows" };
    return { html: html.replace(FOUND, "\ue000$1\ue001"), slots };
  } catch (error) {
    return { error: /** @type {any} */ (error).rawMessage ?? String(error) };
  }
});
finish(JSON.stringify(answers));
