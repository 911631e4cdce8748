// The view in which puzzles are generated. One order always gives the same puzzles, so the booklet
// and the suite are of those on show, and a reload can make them again.

import { button, byId, counted, download, element, part, showSvg } from "./dom";
import type { Engine } from "./engine";
import { Jobs } from "./job";
import type { Made, Order, Subject } from "./protocol";
import type { Work } from "./work";

function freshSeed(): number {
  return Math.floor(Math.random() * 1_000_000);
}

/** The frame may run no script, whatever the page holds. */
function print(html: string): void {
  const frame = element("iframe", { title: "Booklet", srcdoc: html, ariaHidden: "true", tabIndex: -1 });
  frame.sandbox.add("allow-modals", "allow-same-origin");
  frame.onload = () => frame.contentWindow?.print();
  part("press").replaceChildren(frame);
}

export class MakeView {
  private readonly jobs: Jobs;
  private readonly size = byId("size", HTMLInputElement);
  private readonly grade = byId("grade", HTMLSelectElement);
  private readonly count = byId("how-many", HTMLInputElement);
  private readonly seed = byId("seed", HTMLInputElement);
  private hasRun = false;

  constructor(
    private readonly work: Work,
    engine: Engine,
    private readonly onChange: () => void,
    private readonly onPlay: (subject: Subject) => void,
  ) {
    this.jobs = new Jobs(engine, "make");
    this.size.value = work.order.size.join("x");
    this.grade.value = work.order.grade;
    this.count.value = String(work.order.count);
    byId("order", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      work.order = this.order();
      work.batch = { subject: { model: work.model, parameters: work.parameters }, order: work.order };
      onChange();
      void this.generate();
    };
    button("print", () => this.publish("html", print));
    button("save-booklet", () => this.publish("html", (html) => download("booklet.html", "text/html", html)));
    button("save-suite", () => this.publish("suite", (suite) => download("suite.cover", "text/plain", suite)));
  }

  enter(): void {
    if (!this.hasRun) void this.generate();
  }

  /** For another model. */
  clear(): void {
    this.work.batch = undefined;
    this.work.order.size = [];
    this.size.value = "";
    this.onChange();
    void this.generate();
  }

  private order(): Order {
    return {
      size: (this.size.value.match(/\d+/g) ?? []).map(Number),
      grade: this.grade.value,
      count: this.count.valueAsNumber,
      seed: this.seed.value === "" ? freshSeed() : this.seed.valueAsNumber,
    };
  }

  private generate(): Promise<void> {
    const { jobs } = this;
    const { batch } = this.work;
    this.hasRun = true;
    part("made").replaceChildren();
    part("editions").hidden = true;
    return jobs.run("Generating", async () => {
      if (!batch) return "";
      const puzzles = await jobs.engine.ask("generate", batch, jobs.onProgress);
      part("made").replaceChildren(...puzzles.map((made, place) => this.card(made, place + 1, batch.subject)));
      part("editions").hidden = false;
      return `${counted(puzzles.length, "puzzle")}, from seed ${batch.order.seed}`;
    });
  }

  private card({ card, svg, grade }: Made, number: number, subject: Subject): HTMLElement {
    const image = element("img", { alt: `Puzzle ${number}`, className: "drawing" });
    showSvg(image, svg);
    const play = element("button", { className: "primary", onclick: () => this.onPlay({ ...subject, card }) }, "Play");
    const save = element("button", { onclick: () => download(`puzzle-${number}.svg`, "image/svg+xml", svg) }, "SVG");
    return element("figure", { className: "card" }, image,
      element("figcaption", { className: "bar" }, element("span", { className: "grow" }, `${number} · ${grade}`), save, play));
  }

  private publish(format: "html" | "suite", deliver: (text: string) => void): Promise<void> {
    const { jobs } = this;
    const { batch } = this.work;
    return jobs.run("Preparing", async () => {
      if (!batch) return "";
      deliver(await jobs.engine.ask("publish", { ...batch, format }, jobs.onProgress));
      return `The ${format === "html" ? "booklet" : "suite"} of seed ${batch.order.seed} is ready`;
    });
  }
}
