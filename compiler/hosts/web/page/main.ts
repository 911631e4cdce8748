// The page as a whole: its three views, the examples, and links.

import { announce, button, byId, element, part } from "./dom";
import { compileLibrary, Engine } from "./engine";
import { MakeView } from "./make";
import { PlayView } from "./play";
import type { Catalogue, Settings, Subject } from "./protocol";
import { pack, restore, store, type Tab, tabs, unpack, type Work } from "./work";
import { WriteView } from "./write";

const firstExample = "pentominoes";
const mostDrafts = 20;

class Playground {
  private readonly work: Work;
  private readonly write: WriteView;
  private readonly make: MakeView;
  private readonly play: PlayView;
  private readonly menu = byId("examples", HTMLSelectElement);
  private hasWarnedOfStorage = false;

  constructor(
    library: WebAssembly.Module,
    helper: Engine,
    private readonly catalogue: Catalogue,
  ) {
    const work = (this.work = restore() ?? {
      tab: "write",
      model: catalogue.examples[firstExample] ?? "",
      parameters: {},
      order: { size: [], grade: "", count: 4, seed: 0 },
      drafts: [],
    });
    const keep = (): void => this.keep();
    this.write = new WriteView(work, catalogue, new Engine(library), helper, keep);
    this.make = new MakeView(work, new Engine(library), keep, (subject) => this.startGame(subject));
    this.play = new PlayView(work, new Engine(library), keep);

    for (const tab of tabs) button(`to-${tab}`, () => this.turnTo(tab));
    button("make-one", () => this.turnTo("make"));
    button("play-own", () => this.startGame(this.write.subject));
    button("share", () => this.share());
    this.menu.onchange = () => this.choose(this.menu.value);
    addEventListener("hashchange", () => void this.followLink());
  }

  async start(): Promise<void> {
    this.fillMenu();
    void this.write.refresh();
    await this.followLink();
    this.turnTo(this.work.tab);
  }

  private keep(): void {
    this.menu.value = this.exampleName() ?? "";
    if (store(this.work) || this.hasWarnedOfStorage) return;
    this.hasWarnedOfStorage = true;
    announce("This browser will not keep your work. Download it, or share it as a link.");
  }

  private exampleName(): string | undefined {
    return Object.entries(this.catalogue.examples).find(([, text]) => text === this.work.model)?.[0];
  }

  private turnTo(tab: Tab): void {
    this.work.tab = tab;
    for (const other of tabs) {
      part(other).hidden = other !== tab;
      part(`to-${other}`).ariaCurrent = other === tab ? "page" : null;
    }
    if (tab !== "play") part(`${tab}-parameters`).append(this.write.fields.element);
    if (tab !== "write") this[tab].enter();
    this.keep();
  }

  private startGame(subject: Subject): void {
    this.play.start(subject);
    this.turnTo("play");
  }

  /** A draft's value is its number, which no example has for a name. */
  private fillMenu(): void {
    const group = (label: string, options: HTMLOptionElement[]): HTMLElement[] =>
      options.length > 0 ? [element("optgroup", { label }, ...options)] : [];
    const title = (draft: string): string => draft.trim().replace(/^# */, "").split("\n")[0]?.slice(0, 40) ?? "";
    this.menu.replaceChildren(
      element("option", { value: "", hidden: true }, "Your model"),
      ...group("Your earlier models", this.work.drafts.map((draft, place) => new Option(title(draft), String(place)))),
      ...group("Examples", Object.keys(this.catalogue.examples).map((name) => new Option(name))),
    );
    this.keep();
  }

  private choose(value: string): void {
    this.replaceModel(this.catalogue.examples[value] ?? this.work.drafts[Number(value)] ?? "", {});
    if (this.work.tab === "play") this.turnTo("make");
  }

  private replaceModel(model: string, parameters: Settings): void {
    const { work } = this;
    const displaced = this.exampleName() === undefined && work.model.trim() ? [work.model] : [];
    work.drafts = [...new Set([...displaced, ...work.drafts])].filter((draft) => draft !== model).slice(0, mostDrafts);
    this.write.replace(model, parameters);
    this.make.clear();
    this.fillMenu();
  }

  private async share(): Promise<void> {
    const { tab, game } = this.work;
    const played = tab === "play" && game ? { card: { drawn: {}, clues: "" }, ...game.subject } : undefined;
    const link = byId("link", HTMLInputElement);
    link.value = new URL(`#${await pack(played ?? this.write.subject)}`, location.href).href;
    part("link-holds").textContent = played ? "this puzzle and its model" : "this model and its parameters";
    byId("sharing", HTMLDialogElement).showModal();
    link.select();
    byId("copy", HTMLButtonElement).onclick = async () => {
      try {
        await navigator.clipboard.writeText(link.value);
        announce("The link is copied.");
      } catch {
        announce("This browser will not let the page copy. Select the link, and copy it yourself.");
      }
    };
  }

  /** The link leaves the address, so that a reload keeps later work. */
  private async followLink(): Promise<void> {
    const fragment = location.hash.slice(1);
    if (!fragment) return;
    history.replaceState(null, "", location.pathname + location.search);
    const subject = await unpack(fragment).catch(() => undefined);
    if (!subject) {
      announce("This link is cut short or damaged, or holds over 1 MB. Your own work is unchanged.");
      return;
    }
    this.replaceModel(subject.model, subject.parameters);
    if (subject.card) this.startGame(subject);
    else this.turnTo("write");
  }
}

try {
  const library = await compileLibrary();
  const helper = new Engine(library);
  await new Playground(library, helper, await helper.ask("catalogue", {})).start();
  part("loading").hidden = true;
} catch (error) {
  part("loading").textContent =
    `The playground cannot start. It needs a browser of 2023 or later, and a web server. (${String(error)})`;
}
