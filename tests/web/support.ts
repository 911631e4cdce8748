// The built page in headless Chromium, served from this machine, and the program to compare it with.
// compiler/hosts/web/run starts these tests in the repository's root.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import type { Exchanges, Reply } from "../../compiler/hosts/web/page/protocol";

export const program = `${process.env.COVER_BUILD ?? "build"}/cover`;
export const phone = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };

const folder = "build/web/site";
export const files = new Map(readdirSync(folder).map((name) => [name, readFileSync(`${folder}/${name}`)]));

const types = new Map([
  [".html", "text/html"],
  [".css", "text/css"],
  [".js", "text/javascript"],
  [".svg", "image/svg+xml"],
]);

export function native(words: string[], input = ""): string {
  return execFileSync(program, words, { input, encoding: "utf8", stdio: "pipe" });
}

export class Site {
  private readonly server = createServer((request, response) => {
    const name = (request.url ?? "").slice(1) || "index.html";
    response.writeHead(files.has(name) ? 200 : 404, { "Content-Type": types.get(extname(name)) ?? "text/plain" });
    response.end(files.get(name));
  });

  private constructor(readonly browser: Browser) {}

  static async open(): Promise<Site> {
    const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    const site = new Site(await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] }));
    await new Promise<void>((listening) => site.server.listen(0, "127.0.0.1", listening));
    return site;
  }

  get address(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/`;
  }

  async close(): Promise<void> {
    await this.browser.close();
    this.server.close();
  }

  /** As a new visitor. It fails if the page reports an error, opens a dialog or asks another host. */
  async visit(
    use: (page: Page) => Promise<void>,
    { link = this.address, ...device }: BrowserContextOptions & { link?: string } = {},
  ): Promise<void> {
    const context = await this.browser.newContext(device);
    context.setDefaultTimeout(30_000);
    const faults: string[] = [];
    context.on("request", (request) => {
      if (!request.url().replace(/^blob:/, "").startsWith(this.address)) faults.push(request.url());
    });
    const page = await context.newPage();
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("console", (message) => {
      if (message.type() === "error") faults.push(message.text());
    });
    try {
      await page.goto(link);
      await page.locator("#loading").waitFor({ state: "hidden" });
      await use(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  }
}

export async function press(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name, exact: true }).first().click();
}

/** Waits for a view's work to end, and gives what it then says. */
export async function outcome(page: Page, view: string): Promise<string> {
  await page.locator(`#${view}[aria-busy=false]`).waitFor();
  return (await page.locator(`#${view}-status, #${view}-report`).allTextContents()).join("");
}

export async function typeModel(page: Page, text: string): Promise<void> {
  await page.getByLabel("The model", { exact: true }).fill(text);
}

export async function downloaded(page: Page, button: string): Promise<string> {
  const download = page.waitForEvent("download");
  await press(page, button);
  return readFileSync(await (await download).path(), "utf8");
}

export async function sharedLink(page: Page): Promise<string> {
  await press(page, "Share");
  await page.locator("#sharing[open]").waitFor();
  const link = await page.locator("#link").inputValue();
  await press(page, "Close");
  return link;
}

export type Asker = <Kind extends keyof Exchanges>(
  kind: Kind,
  request: Exchanges[Kind][0],
) => Promise<Exchanges[Kind][1]>;

/** Puts requests to a worker like the page's own. */
export async function startWorker(page: Page): Promise<Asker> {
  const worker = await page.evaluateHandle(async () => {
    const started = new Worker("worker.js", { type: "module" });
    started.postMessage(await WebAssembly.compile(await (await fetch("engine.wasm")).arrayBuffer()));
    return started;
  });
  return async (kind, request) => {
    const reply = await worker.evaluate(
      (asked, text) =>
        new Promise<Reply>((resolve) => {
          asked.onmessage = ({ data }: MessageEvent<Reply>) => {
            if (!("progress" in data)) resolve(data);
          };
          asked.postMessage(text);
        }),
      JSON.stringify({ kind, ...request }),
    );
    assert.ok("result" in reply, JSON.stringify(reply));
    return reply.result as never;
  };
}
