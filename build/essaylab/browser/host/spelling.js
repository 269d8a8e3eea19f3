// Search that overlooks accents. Queries take on the site's spellings, so excerpts need no change.

// In other scripts, marks make different letters.
const WORDS = /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Inherited}]+/gu;
const OPERATORS = /["+:]|(^|\s)-/;

/** @type {Intl.Collator | undefined} */
let collator;

/** @param {string} one @param {string} other */
function alike(one, other) {
  collator ??= new Intl.Collator("en", { sensitivity: "base" });
  return collator.compare(one, other) === 0;
}

/** Returns the function that rewrites a query as `docs` spell it. @param {{title: string, text: string}[]} docs */
export function speller(docs) {
  /** @type {string[] | undefined} */
  let words;

  /** A word may be only partly typed. Its own spelling comes first, if the site has it. @param {string} typed */
  function spellings(typed) {
    words ??= [
      ...new Set(
        docs.flatMap(({ title, text }) => `${title} ${text}`.toLowerCase().match(WORDS) ?? []),
      ),
    ];
    const starts = new Set(words.map((word) => word.slice(0, typed.length)));
    const own = starts.delete(typed) ? [typed] : [];
    // "ß" and its like are longer when written without.
    const longer = words.filter((word) => word.length === typed.length + 1);
    return [...own, ...[...starts, ...longer].filter((start) => alike(start, typed))];
  }

  return (/** @type {string} */ query) => {
    /** @type {string[]} */
    const further = [];
    const respelt = query.replace(WORDS, (typed) => {
      const [first = typed, ...others] = spellings(typed.toLowerCase());
      further.push(...others);
      return first;
    });
    // Further words would undo what an operator asks for.
    return OPERATORS.test(query) ? respelt : [respelt, ...further].join(" ");
  };
}

/** Whether a hit has each term, with a term missing only if all its spellings are. @param {Record<string, boolean>} terms */
export function onceEach(terms) {
  const entries = Object.entries(terms);
  const needless = (/** @type {string} */ missing, /** @type {number} */ place) =>
    entries.some(([term, found], k) => (found || k < place) && alike(term, missing));
  return Object.fromEntries(entries.filter(([term, found], k) => found || !needless(term, k)));
}
