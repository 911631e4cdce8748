// The page's end of a worker. A static page can share no memory with one, so the only way to stop
// a search is to end the worker. The next request starts another, from the same compiled module.

import type { Exchanges, Message, Progress, Reply } from "./protocol";

export class Stopped extends Error {}

export class Refused extends Error {
  constructor(readonly messages: Message[]) {
    super(messages.map((message) => message.report).join(""));
  }
}

interface Waiting {
  resolve: (result: unknown) => void;
  reject: (error: Error) => void;
  onProgress?: (progress: Progress) => void;
}

export async function compileLibrary(): Promise<WebAssembly.Module> {
  // Compiling as it streams would need a server that knows the type of the file.
  return WebAssembly.compile(await (await fetch("engine.wasm")).arrayBuffer());
}

export class Engine {
  private worker?: Worker;
  private waiting: Waiting[] = [];

  constructor(private readonly library: WebAssembly.Module) {}

  /** Requests are answered in order. This fails with Refused or Stopped. */
  ask<Kind extends keyof Exchanges>(
    kind: Kind,
    request: Exchanges[Kind][0],
    onProgress?: (progress: Progress) => void,
  ): Promise<Exchanges[Kind][1]> {
    this.worker ??= this.startWorker();
    this.worker.postMessage(JSON.stringify({ kind, ...request }));
    return new Promise((resolve, reject) => {
      this.waiting.push({ resolve: resolve as Waiting["resolve"], reject, onProgress });
    });
  }

  stop(): void {
    if (this.waiting.length > 0) this.discardWorker();
  }

  private discardWorker(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(new Stopped());
  }

  private startWorker(): Worker {
    const worker = new Worker("worker.js", { type: "module" });
    worker.postMessage(this.library);
    worker.onerror = () => {
      this.waiting.shift()?.reject(new Error("error: the page's worker cannot start"));
      this.discardWorker();
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("progress" in data) {
        this.waiting[0]?.onProgress?.(data.progress);
      } else if ("result" in data) {
        this.waiting.shift()?.resolve(data.result);
      } else {
        this.waiting.shift()?.reject(new Refused(data.errors));
        if (data.crashed) this.discardWorker();
      }
    };
    return worker;
  }
}
