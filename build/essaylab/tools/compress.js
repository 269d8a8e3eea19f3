// Compresses its input with brotli, at the quality given.
import { brotliCompressSync, constants } from "node:zlib";
import { args, finish, request } from "./tools.js";

const quality = Number(args[0]);
const params = {
  [constants.BROTLI_PARAM_QUALITY]: quality,
  // The slow qualities fit their codes to a window at a time, and do better with a small one.
  [constants.BROTLI_PARAM_LGWIN]: quality < 10 ? 24 : 21,
};
finish(brotliCompressSync(request(), { params }));
