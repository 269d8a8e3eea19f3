// Compresses its input with brotli, at the quality given.
import { brotliCompressSync, constants } from "node:zlib";
import { args, finish, request } from "./tools.js";

const params = {
  [constants.BROTLI_PARAM_QUALITY]: Number(args[0]),
  [constants.BROTLI_PARAM_LGWIN]: 24,
};
finish(brotliCompressSync(await request(), { params }));
