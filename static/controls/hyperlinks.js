// A text box takes only the words of what is pasted, and so would lose the link behind "my work".

/** @param {ClipboardEvent} event */
export function pasteHyperlinks(event) {
  const box = event.target;
  const html = event.clipboardData?.getData("text/html");
  if (!(box instanceof HTMLTextAreaElement) || box.dataset.hyperlinks === undefined || !html)
    return;
  const plain = event.clipboardData?.getData("text/plain") ?? "";
  // A parsed document runs no script and loads nothing.
  const pasted = new DOMParser().parseFromString(html, "text/html");
  const links = [...pasted.querySelectorAll("a")].filter(
    (link) => /(#|%23)v\d/.test(link.href) && !plain.includes(link.href),
  );
  if (!links.length) return;
  for (const link of links) link.replaceChildren(link.href);
  const rows = [...pasted.querySelectorAll("tr")].map(({ cells }) =>
    [...cells].map((cell) => cell.textContent?.replace(/\s+/g, " ").trim()).join("\t"),
  );
  const isSheet = links.every((link) => link.closest("td")) && !pasted.querySelector("td table");
  const text = isSheet ? rows.join("\n") : [plain, ...links.map(({ href }) => href)].join("\n");
  event.preventDefault();
  box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}
