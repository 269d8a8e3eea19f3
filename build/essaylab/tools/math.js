// Renders a JSON list of [tex, display] with KaTeX. Each answer is {html} or {error}.
import { finish, request, tool } from "./tools.js";

const katex = tool("katex");
const macros = {}; // shared, so that \gdef holds for the rest of the page
const formulas = /** @type {[string, boolean][]} */ (JSON.parse(String(request())));
const answers = formulas.map(([tex, displayMode]) => {
  try {
    return { html: katex.renderToString(tex, { displayMode, macros, strict: false }) };
  } catch (error) {
    return { error: /** @type {any} */ (error).rawMessage ?? String(error) };
  }
});
finish(JSON.stringify(answers));
