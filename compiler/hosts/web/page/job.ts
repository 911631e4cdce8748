// One piece of work at a time on one engine, with a line that tells of it and a button that stops it.

import { button, byId, part } from "./dom";
import { type Engine, Stopped } from "./engine";
import type { Progress } from "./protocol";

export class Jobs {
  private readonly status: HTMLElement;
  private readonly report: HTMLElement;
  private readonly bar: HTMLProgressElement;
  private readonly view: HTMLElement;
  private latest = 0;
  private soFar = "";

  /** The elements' ids start with `view`. */
  constructor(
    readonly engine: Engine,
    view: string,
  ) {
    this.view = part(view);
    this.status = part(`${view}-status`);
    this.report = part(`${view}-report`);
    this.bar = byId(`${view}-progress`, HTMLProgressElement);
    button(`${view}-stop`, () => engine.stop());
  }

  readonly onProgress = ({ share, soFar }: Progress): void => {
    this.soFar = soFar;
    if (share >= 0) this.bar.value = share;
    this.status.textContent = `${soFar} so far…`;
  };

  /** Shows that a job is to come, whatever becomes of an earlier one. */
  expect(): void {
    ++this.latest;
    this.view.ariaBusy = "true";
  }

  /** Ends any earlier job. `work` gives the line to show when it is done. */
  async run(doing: string, work: () => Promise<string>): Promise<void> {
    this.expect();
    const own = this.latest;
    this.engine.stop();
    this.soFar = "";
    this.bar.removeAttribute("value");
    this.status.textContent = `${doing}…`;
    let [status, report] = ["", ""];
    try {
      status = await work();
    } catch (error) {
      if (error instanceof Stopped) status = this.soFar ? `Stopped at ${this.soFar}` : "Stopped";
      else report = error instanceof Error ? error.message : String(error);
    }
    if (own !== this.latest) return;
    this.view.ariaBusy = "false";
    this.status.textContent = status;
    this.report.textContent = report;
  }
}
