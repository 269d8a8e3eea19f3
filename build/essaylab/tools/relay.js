// Rewrites the WebAssembly that it is given so that each indirect call goes through a relay: a
// function, one for each signature, that only makes that call.
//
// V8 guesses where an indirect call will lead, and recompiles its function after a wrong guess.
// Python's interpreter is one huge function whose calls lead everywhere, so a visit would compile it
// up to eleven times, at a quarter of a second each. A relay is compiled in no time.
import { finish, request, tool } from "./tools.js";

const {
  BinaryReader,
  BinaryReaderState: State,
  OperatorCode: Op,
  SectionCode,
} = tool("wasmparser");

const PADDING = 512; // V8 inlines no function of over 500 bytes, and padding compiles to nothing
const [FUNCTION_TYPE, I32] = [0x60, 0x7f];

/** @typedef {Uint8Array | number[]} Bytes @typedef {{start: number, end: number}} Span */

const wasm = new Uint8Array(request());

/** @param {number} n @returns {number[]} */
const leb = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...leb(n >>> 7)]);
/** @param {number} at @returns {number} */
const lebAt = (at) => (wasm[at] < 128 ? wasm[at] : (wasm[at] & 127) + 128 * lebAt(at + 1));
/** @param {number} at @returns {number} */
const afterLeb = (at) => (wasm[at] < 128 ? at + 1 : afterLeb(at + 1));
/** @param {Bytes[]} parts */
const join = (parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
/** @param {Bytes[]} parts */
const sized = (parts) => join([leb(parts.reduce((sum, part) => sum + part.length, 0)), ...parts]);

function survey() {
  const found = {
    sections: /** @type {(Span & {id: number})[]} */ ([]),
    types: /** @type {{params: {code: number}[], returns: {code: number}[]}[]} */ ([]),
    functions: 0,
    calls: /** @type {(Span & {type: number})[]} */ ([]),
  };
  const reader = new BinaryReader();
  reader.setData(wasm.buffer, 0, wasm.length);
  for (let start = 0; reader.read(); start = reader.position) {
    const { state, result, position: end } = reader;
    if (state === State.ERROR) throw reader.error;
    if (state === State.BEGIN_SECTION) {
      found.sections.push({ id: result.id, start, end: afterLeb(start + 1) + lebAt(start + 1) });
    }
    if (state === State.TYPE_SECTION_ENTRY) found.types.push(result);
    if (state === State.IMPORT_SECTION_ENTRY && result.kind === 0) found.functions++;
    if (state === State.FUNCTION_SECTION_ENTRY) found.functions++;
    if (state === State.CODE_OPERATOR && result.code === Op.call_indirect && wasm[end - 1] === 0) {
      found.calls.push({ start, end, type: result.typeIndex }); // the 0 is the first table
    }
  }
  return found;
}

const { sections, types, functions, calls } = survey();
const relays = [...new Set(calls.map((call) => call.type))];

/** The function bodies from `start` to `end`, calling the relays. @param {number} start @param {number} end */
function redirect(start, end) {
  const bodies = [];
  for (let at = start, next = 0; at < end; ) {
    const parts = [];
    const last = afterLeb(at) + lebAt(at);
    for (at = afterLeb(at); calls[next]?.start < last; at = calls[next++].end) {
      const relay = functions + relays.indexOf(calls[next].type);
      parts.push(wasm.subarray(at, calls[next].start), [Op.call, ...leb(relay)]);
    }
    bodies.push(sized([...parts, wasm.subarray(at, last)]));
    at = last;
  }
  return join(bodies);
}

/** The call's arguments, then its place in the table. @param {number} type */
function signature(type) {
  const [params, returns] = [types[type].params, types[type].returns].map((list) =>
    list.map(({ code }) => code & 127),
  );
  return join([[FUNCTION_TYPE], sized([params, [I32]]), sized([returns])]);
}

/** @param {number} type */
function body(type) {
  const count = types[type].params.length + 1;
  return sized([
    [0], // no locals
    new Array(PADDING).fill(Op.nop),
    ...Array.from({ length: count }, (_, k) => [Op.local_get, ...leb(k)]),
    [Op.call_indirect, ...leb(type), 0, Op.end],
  ]);
}

// Everything new goes last, so that no type or function changes its number.
/** @type {[number, Bytes[]][]} */
const additions = [
  [SectionCode.Type, relays.map(signature)],
  [SectionCode.Function, relays.map((_, k) => leb(types.length + k))],
  [SectionCode.Code, relays.map(body)],
];
const rewritten = join([
  wasm.subarray(0, sections[0].start),
  ...sections.map(({ id, start, end }) => {
    const added = new Map(additions).get(id);
    if (!added) return wasm.subarray(start, end);
    const count = afterLeb(start + 1);
    const first = afterLeb(count);
    const entries = id === SectionCode.Code ? redirect(first, end) : wasm.subarray(first, end);
    return join([[id], sized([leb(lebAt(count) + added.length), entries, ...added])]);
  }),
]);
await WebAssembly.compile(rewritten); // throws unless it is valid
finish(rewritten);
