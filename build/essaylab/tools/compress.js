// Compresses standard input with brotli, at the quality given.
import { buffer } from "node:stream/consumers";
import { brotliCompressSync, constants } from "node:zlib";
import { args } from "./tools.js";

const params = {
  [constants.BROTLI_PARAM_QUALITY]: Number(args[0]),
  [constants.BROTLI_PARAM_LGWIN]: 24,
};
process.stdout.write(brotliCompressSync(await buffer(process.stdin), { params }));
