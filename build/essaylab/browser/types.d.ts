// The data that passes between the build, the page, the worker and Python.
// With no import or export of its own, this file declares its types to all the others.

type Lab = import("./base/lab.js").Lab;

/** In each page's head. File names are relative to the script's own folder. */
interface Manifest {
  script: string;
  offline: string | null;
  preview: boolean;
  single?: boolean;
  packs?: Record<string, string>;
  bokeh?: string[];
}

/** In the content of a page with labs. */
interface PageData {
  open: object;
  dark: Record<string, string>;
  labs: Record<string, LabData>;
}

interface LabData {
  wants: object;
  frame: { blob: string };
  figures: Record<string, FigureData>;
  /** A story's steps, by their ids. */
  steps: Record<string, Words & { state: Record<string, string> }>;
  long: boolean;
  /** The formulas that its labels hold, each as text and as HTML. */
  tex: Record<string, [string, string]>;
}

interface FigureData {
  doc: object;
  sources: Record<string, string>;
  /** `spec` is null unless the property could also name a column. */
  bindings: { model: string; property: string; value: string; spec: { units?: string } | null }[];
  gestures: Gesture[];
  /** The renderers that its keys name. */
  keyed: string[];
  dark: Record<string, string>;
}

interface Gesture {
  kind: "drag" | "pick" | "handle" | "points";
  plot: string;
  label: string;
  parameter: string;
  at?: string;
  source: string;
  columns: { x: string; y: string; key: string };
  place: (string | number)[];
  sets: (string | null)[];
}

/** One thing that the reader did. session/inputs.py interprets it. */
interface Input {
  set?: Record<string, string>;
  move?: Record<string, number>;
  nudge?: Record<string, number>;
  origin?: number;
  rewind?: string;
  action?: string;
  /** With `set`, the state becomes just that. */
  reset?: true;
  undo?: true;
  data?: string[];
  points?: string;
  index?: number;
  to?: number[];
  by?: number[];
  add?: number[] | null;
  flip?: true;
  remove?: true;
}

/** `state` holds the text of each parameter that is off its default. */
interface Question {
  lab: string;
  resume?: true;
  state?: Record<string, string>;
  input?: Input;
  compute?: boolean;
  wants?: object;
  /** Run on fresh copies of the lab's modules, whose caches are empty, and keep nothing. */
  rehearse?: boolean;
  /** A lab whose last reply the page threw away. */
  unseen?: string;
}

/** What a lab's views show. A reply carries only the entries that changed. */
interface Frame {
  controls: Record<string, ControlState>;
  texts: Record<string, string>;
  values: Record<string, any>;
  tables: Record<string, { html: string; csv: string }>;
  sources: Record<string, Record<string, any>>;
}

/** The part of a frame that sentences show. */
type Words = Pick<Frame, "controls" | "texts" | "values">;

interface Reply extends Partial<Frame> {
  /** Present once the input has been applied. */
  state?: Record<string, string>;
  /** The results are complete, and are those of `state`. */
  fresh?: true;
  running?: "action" | "lab";
  progress?: number;
  problems?: Record<string, string>;
  message?: string;
  csv?: string;
  error?: { message: string; trace: [string, number][]; memory: boolean };
  /** The ms that it took, after any imports. */
  work?: number;
  /** The same with its imports. */
  ms?: number;
}

interface ControlState {
  /** Null while another parameter overrides a menu. */
  text: string | null;
  shown: string;
  position: number;
  min: number;
  max: number;
  step: number;
  stops: string[];
  marks: [text: string, label: string, share: number][];
  last: boolean;
  options: [text: string, label: string][];
  points: number[][];
}

/** What views may know of the Python that their page's labs share. */
interface Python {
  live: boolean;
  failure: string;
  runtime: { progress: number };
  closed: boolean;
}

type ToWorker =
  { pack: string } | { boot: { whole: boolean } } | { request: string; code?: string };

// Globals and modules that exist only where the code runs or is bundled.
declare const WORKER_URL: string;
declare const Bokeh: any;
declare const SITE: { version: string; sizes: Record<string, number>; large: string[] };
declare module "brotli-dec-wasm/web" {
  export function initSync(options: { module: Uint8Array }): void;
  export function decompress(bytes: Uint8Array): Uint8Array;
}
