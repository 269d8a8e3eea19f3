"""Answering a page's requests. The same code runs in the browser, under Deno and natively."""
