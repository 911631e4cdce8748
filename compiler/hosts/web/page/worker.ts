// Runs the library away from the page's thread. The first message is the compiled module, and each
// later one a request.

import instantiate from "cover-engine";
import type { Reply } from "./protocol";

type Answerer = (request: string) => Reply;

const millisecondsBetweenReports = 100;
let lastReport = 0;
let library: Promise<Answerer> | undefined;

function reply(message: Reply): void {
  postMessage(message);
}

async function start(module: WebAssembly.Module): Promise<Answerer> {
  const instance = await instantiate({
    instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports)),
  });
  const onProgress = instance.addFunction((share, soFar) => {
    if (performance.now() - lastReport < millisecondsBetweenReports) return;
    lastReport = performance.now();
    reply({ progress: { share, soFar: instance.UTF8ToString(soFar) } });
  }, "vdp");

  return (request) => {
    const question = instance.stringToNewUTF8(request);
    const text = instance._answer(question, onProgress);
    const parsed = JSON.parse(instance.UTF8ToString(text)) as Reply;
    instance._free(question);
    instance._free(text);
    return parsed;
  };
}

onmessage = async ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  try {
    if (typeof data !== "string") library = start(data);
    else if (library) reply((await library)(data));
  } catch (crash) {
    const text = `the browser ended this run: ${String(crash)}`;
    const hint = "the `cover` program has more memory, and allows deeper calls";
    reply({ errors: [{ text, hint, report: `error: ${text}\n  hint: ${hint}\n` }], crashed: true });
  }
};
