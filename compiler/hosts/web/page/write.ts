// The view in which a model is written, with its covers beside it.

import { announce, button, byId, download, part, showSvg } from "./dom";
import { Editor } from "./editor";
import { type Engine, Refused } from "./engine";
import { Fields } from "./fields";
import { Jobs } from "./job";
import type { Catalogue, Cover, Settings, Subject } from "./protocol";
import type { Work } from "./work";

const millisecondsOfQuiet = 250;

export class WriteView {
  readonly fields: Fields;
  private readonly editor: Editor;
  private readonly jobs: Jobs;
  private readonly picture = byId("picture", HTMLImageElement);
  private readonly previous = button("previous", () => this.step(this.number - 1));
  private readonly next = button("next", () => this.step(this.number + 1));
  private readonly cheapest = button("cheapest", () => this.findCheapest());
  private svg = "";
  private unsolved: string | null = null;
  /** Of the cover on show, from 1; 0 is the puzzle unsolved. */
  private number = 0;
  private timer?: number;

  constructor(
    private readonly work: Work,
    catalogue: Catalogue,
    engine: Engine,
    private readonly helper: Engine,
    private readonly onChange: () => void,
  ) {
    this.jobs = new Jobs(engine, "write");
    this.editor = new Editor(work.model, catalogue, helper, (model) => this.change({ model }));
    this.fields = new Fields(
      () => work.parameters,
      (parameters) => this.change({ parameters }),
    );
    button("solve", () => this.step(1));
    button("count", () => this.count());
    button("tidy", () => this.tidy());
    button("save-model", () => download("model.cover", "text/plain", work.model));
    button("save-picture", () => download("picture.svg", "image/svg+xml", this.svg));
  }

  get subject(): Subject {
    return { model: this.work.model, parameters: this.work.parameters };
  }

  replace(model: string, parameters: Settings): void {
    this.work.parameters = parameters;
    this.fields.show([]);
    this.editor.replace(model);
    void this.refresh();
  }

  refresh(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    return this.jobs.run("Solving", async () => {
      await this.open();
      // A quick solution comes in place of the bare puzzle, and not just after it.
      const slow = setTimeout(() => this.showUnsolved(), millisecondsOfQuiet);
      return this.showCover(1).finally(() => clearTimeout(slow));
    });
  }

  private change(change: Partial<Work>): void {
    Object.assign(this.work, change);
    this.onChange();
    this.jobs.expect();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.refresh(), millisecondsOfQuiet);
  }

  /** A refresh that was still to come would end the job, so it goes first. */
  private async run(doing: string, work: () => Promise<string>): Promise<void> {
    if (this.timer !== undefined) await this.refresh();
    return this.jobs.run(doing, work);
  }

  private async open(): Promise<void> {
    const { subject } = this;
    try {
      const { parameters, warnings, svg } = await this.jobs.engine.ask("open", { subject });
      this.unsolved = svg;
      this.fields.show(parameters);
      if (subject.model === this.work.model) this.editor.underline(warnings, "warning");
      part("remarks").textContent = warnings.map((warning) => warning.report).join("");
      part("write-report").textContent = "";
      this.picture.classList.remove("stale");
    } catch (error) {
      if (error instanceof Refused && subject.model === this.work.model) {
        this.editor.underline(error.messages, "error");
        this.fields.show();
        this.picture.classList.add("stale");
        part("remarks").textContent = "";
      }
      throw error;
    }
  }

  private show(svg: string | null, number: number, description: string): void {
    this.svg = svg ?? "";
    this.number = number;
    this.picture.hidden = part("save-picture").hidden = svg === null;
    this.picture.alt = description;
    if (svg !== null) showSvg(this.picture, svg);
    this.previous.disabled = number <= (this.unsolved === null ? 1 : 0);
    this.next.disabled = false;
  }

  private showUnsolved(): string {
    this.show(this.unsolved, 0, "The puzzle, unsolved");
    return "The puzzle, unsolved";
  }

  private describe(cover: Cover, name: string): string {
    if (cover.cost !== "0") this.cheapest.hidden = false;
    return cover.cost === "0" ? name : `${name}, at a cost of ${cover.cost}`;
  }

  private async showCover(number: number): Promise<string> {
    const { subject, jobs } = this;
    const cover = await jobs.engine.ask("solve", { subject, number });
    if (number === 1) this.cheapest.hidden = true;
    if (cover) {
      this.show(cover.svg, number, `A cover, of the rows ${cover.rows}`);
      return this.describe(cover, `Cover ${number}`);
    }
    if (number === 1) this.showUnsolved();
    this.next.disabled = true;
    if (number > 1) return number === 2 ? "This is the only cover" : `Cover ${number - 1} is the last`;
    part("write-status").textContent = "No cover. Looking for the reason…";
    part("remarks").textContent = await jobs.engine.ask("why", { subject });
    return "No cover";
  }

  private step(number: number): Promise<void> {
    return this.run("Solving", async () => (number === 0 ? this.showUnsolved() : this.showCover(number)));
  }

  private findCheapest(): Promise<void> {
    const { subject, jobs } = this;
    return this.run("Searching", async () => {
      const cover = await jobs.engine.ask("cheapest", { subject }, jobs.onProgress);
      if (!cover) return "No cover";
      this.show(cover.svg, 0, `A cheapest cover, of the rows ${cover.rows}`);
      return `A cheapest cover, at a cost of ${cover.cost}`;
    });
  }

  private count(): Promise<void> {
    const { subject, jobs } = this;
    return this.run("Counting", async () => {
      const covers = BigInt(await jobs.engine.ask("count", { subject }, jobs.onProgress));
      return `${covers.toLocaleString("en")} ${covers === 1n ? "cover" : "covers"}`;
    });
  }

  private async tidy(): Promise<void> {
    const { model } = this.work;
    try {
      const tidied = await this.helper.ask("tidy", { model });
      if (tidied !== model && model === this.work.model) this.editor.replace(tidied);
    } catch {
      announce("A model with a mistake cannot be tidied.");
    }
  }
}
