// The model's parameters as fields. One that the visitor has set stays on show, whatever becomes of
// the model, so that it can always be taken back.

import { element, part } from "./dom";
import type { Parameter, Settings } from "./protocol";

const longestShortValue = 24;

export class Fields {
  readonly element = part("parameters");
  private known: Parameter[] = [];
  private showsLongValues = false;

  constructor(
    private readonly settings: () => Settings,
    private readonly onChange: (settings: Settings) => void,
  ) {}

  show(parameters = this.known): void {
    this.known = parameters;
    // A field that is being typed in must not be replaced.
    if (this.element.querySelector("input:focus, textarea:focus")) return;
    const values = new Map(parameters.map(({ name, text }) => [name, text]));
    for (const [name, text] of Object.entries(this.settings())) values.set(name, text);

    const [short, long]: [HTMLElement[], HTMLElement[]] = [[], []];
    for (const [name, text] of values) {
      const isLong = text.length > longestShortValue || text.includes("\n");
      (isLong ? long : short).push(this.field(name, text, isLong));
    }
    this.element.replaceChildren(...short);
    if (long.length === 0) return;
    const summary = element("summary", {}, short.length > 0 ? "More parameters" : "Parameters");
    const more = element("details", { open: this.showsLongValues }, summary, ...long);
    more.ontoggle = () => (this.showsLongValues = more.open);
    this.element.append(more);
  }

  private field(name: string, value: string, isLong: boolean): HTMLElement {
    const input = isLong
      ? element("textarea", { value, rows: Math.min(value.split("\n").length + 1, 12) })
      : element("input", { value, size: Math.max(3, value.length), autocapitalize: "off" });
    input.spellcheck = false;
    const reset = element("button", { ariaLabel: `Reset ${name}`, title: "Back to the default" }, "↺");
    reset.hidden = !Object.hasOwn(this.settings(), name);
    input.addEventListener("input", () => {
      reset.hidden = false;
      this.onChange({ ...this.settings(), [name]: input.value });
    });
    reset.onclick = () => {
      reset.focus();
      this.onChange(Object.fromEntries(Object.entries(this.settings()).filter(([key]) => key !== name)));
    };
    return element("div", { className: "field" }, element("label", {}, element("code", {}, name), input), reset);
  }
}
