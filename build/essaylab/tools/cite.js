// Reads BibTeX and applies CSL styles. render/prose/works describes the three requests.
// citeproc-js is under the CPAL or the AGPL, so none of it may reach a built site.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { args, finish, modules, request, tool } from "./tools.js";

/** @param {string} file @returns {Promise<any>} */
const reader = (file) =>
  import(pathToFileURL(join(modules, "@retorquere/bibtex-parser/dist/esm", file)).href);

/** @type {Record<string, (asked: any) => unknown>} */
const jobs = {
  /** A file's entries as they are written, which takes a tenth of the time of reading their TeX. */
  async list({ text, strings }) {
    const found = (await reader("verbatim.js")).parse(text, { strings });
    const { entries, errors, preambles } = found;
    return { entries, errors, preambles, strings: found.strings };
  },

  /** The same with their TeX as text, and their names in parts. */
  async read({ text }) {
    const { entries, errors } = (await reader("index.js")).parse(text, {
      sentenceCase: false,
      unsupported: (/** @type {unknown} */ _, /** @type {string} */ tex) => `\ue004${tex}\ue005`,
    });
    return { entries, errors };
  },

  format({ style, locales, language, items, clusters }) {
    const system = {
      retrieveLocale: (/** @type {string} */ name) => locales[name] ?? locales["en-US"],
      retrieveItem: (/** @type {string} */ id) => items[id],
      /** Marks each part of a citation with its work. @type {(part: any, ...texts: string[]) => string} */
      variableWrapper: (part, before, text, after) =>
        part.context === "citation" && part.variableNames[0] !== "locator" && text
          ? `${before}\ue004${part.itemData.id} ${text}\ue005${after}`
          : before + text + after,
    };
    try {
      const engine = new (tool("citeproc").Engine)(system, style, language, true);
      engine.updateItems(Object.keys(items));
      // Unlike `processCitationCluster`, this doesn't go over all earlier ones each time.
      const cites = clusters.map((/** @type {object[]} */ each) =>
        engine.makeCitationCluster(each),
      );
      const [{ entry_ids: ids }, entries] = engine.makeBibliography() || [{ entry_ids: [] }, []];
      return { cites, ids: ids.flat(), entries };
    } catch (error) {
      return { error: String(error) };
    }
  },
};

console.log = console.error; // standard output is for the answer
finish(JSON.stringify(await jobs[args[0]](JSON.parse(String(request())))));
