// Globals and modules that exist only where the code runs or is bundled.
declare const WORKER_URL: string;
declare const Bokeh: any;
declare const SITE: { version: string; sizes: Record<string, number>; large: string[] };
declare module "brotli-dec-wasm/web" {
  export function initSync(options: { module: Uint8Array }): void;
  export function decompress(bytes: Uint8Array): Uint8Array;
}
