// The built page, served from this machine under a path of its own.

import { after } from "node:test";
import { preview } from "vite";

let fault;
const faulty = {
  name: "faulty",
  configurePreviewServer: ({ middlewares }) =>
    void middlewares.use((_, response, next) => (fault ? fault(response) : next())),
};

const base = "/some/path/";
const server = await preview({
  base,
  plugins: [faulty],
  build: { outDir: process.env.HAYAGO_PAGE },
  preview: { port: 0 },
  logLevel: "error",
});
after(() => server.close());

export const url = `http://127.0.0.1:${server.httpServer.address().port}${base}`;

/** Until the test ends, `answer` is given each response to make. */
export function breakServer(t, answer) {
  fault = answer;
  t.after(() => (fault = undefined));
}
