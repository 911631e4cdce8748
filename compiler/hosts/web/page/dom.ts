// Small helpers for the page. Whatever comes of a model goes in as text or as an image, and never
// as markup.

export function byId<Kind extends Element>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`index.html has no ${kind.name} called ${id}`);
  return found;
}

export function part(id: string): HTMLElement {
  return byId(id, HTMLElement);
}

export function button(id: string, onClick: () => unknown): HTMLButtonElement {
  const found = byId(id, HTMLButtonElement);
  found.addEventListener("click", () => void onClick());
  return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function sizeOf(svg: string): [number, number] {
  const [, width, height] = /viewBox="0 0 (\d+) (\d+)"/.exec(svg) ?? [];
  return [Number(width), Number(height)];
}

/** The style sheet scales it by the size that the drawing has of itself. */
export function showSvg(image: HTMLImageElement, svg: string, frame: HTMLElement = image): void {
  const [width, height] = sizeOf(svg);
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  frame.style.setProperty("--width", String(width));
  frame.style.setProperty("--height", String(height));
}

export function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function counted(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** Shows a passing remark, also to a screen reader. */
export function announce(text: string): void {
  part("toast").replaceChildren(element("p", {}, text));
}
