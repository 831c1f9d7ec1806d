// Text only ever becomes a text node, so nothing in a game or a file's name can become markup.

export type Child = Node | string | false | null | undefined;

export function refill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries<unknown>(properties)) {
    // Not every browser has these as properties.
    const attribute = /^(aria|role)/.test(name) && name.replace(/^aria/, "aria-").toLowerCase();
    if (attribute) element.setAttribute(attribute, String(value));
    else Object.assign(element, { [name]: value });
  }
  refill(element, ...children);
  return element;
}

export function box(className: string, ...children: Child[]): HTMLDivElement {
  return make("div", { className }, ...children);
}

export function button(
  className: string,
  onclick: () => void,
  ...children: Child[]
): HTMLButtonElement {
  return make("button", { type: "button", className, onclick }, ...children);
}

/** Names a control that shows no text of its own. */
export function named<T extends HTMLElement>(name: string, element: T): T {
  element.setAttribute("aria-label", name);
  element.title = name;
  return element;
}

export function download(name: string, data: BlobPart): void {
  const href = URL.createObjectURL(new Blob([data]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function chooseFiles(
  properties: Partial<HTMLInputElement>,
  take: (files: File[]) => void,
): void {
  const input = make("input", { type: "file", hidden: true, ...properties });
  input.onchange = () => take([...(input.files ?? [])]);
  // Safari forgets an input that is not in the page.
  document.querySelector("body > input")?.remove();
  document.body.appendChild(input).click();
}

export function pngUrl(png: Uint8Array): string {
  return `data:image/png;base64,${btoa(Array.from(png, (it) => String.fromCharCode(it)).join(""))}`;
}
