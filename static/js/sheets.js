// Everything behind the table opens over it, so that the table keeps sending and stays live.
import { element } from "./pad.js";
import { markSeated } from "./page.js";

const dialog = document.querySelector("dialog");
const sheet = document.getElementById("sheet");

export const sheetIsOpen = () => Boolean(dialog?.open);

function show() {
  if (!dialog.open) dialog.showModal();
  (sheet.querySelector("[aria-invalid=true]") ?? sheet.querySelector("#sheet-title")).focus({ preventScroll: true });
  dialog.scrollTop = 0;
  sheet.querySelector("[aria-invalid=true]")?.scrollIntoView({ block: "center" });
  markSeated();
}

function unreachable() {
  const text = "No connection, so that has to wait. Bids and counts can still be entered.";
  const notice = element("p", { className: "notice error", role: "alert" }, text);
  if (dialog.open) {
    sheet.querySelector(".notice.error")?.remove();
    sheet.firstElementChild.after(notice);
    return notice.scrollIntoView({ block: "center" });
  }
  document.getElementById("notice").replaceChildren(notice);
  setTimeout(() => notice.remove(), 4000);
}

// `sent` resolves once this phone's own taps have landed, so that a sheet shows them.
export function runSheets(sent, changed) {
  if (!dialog) return;
  addEventListener("click", async (event) => {
    if (event.target === dialog || event.target.closest("[data-close]")) return dialog.close();
    const link = event.target.closest("a[data-sheet]");
    if (!link || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    await sent();
    htmx.ajax("GET", link.href, { source: sheet, target: sheet }).catch(() => {});
  });
  sheet.addEventListener("htmx:afterSwap", show);
  addEventListener("htmx:sendError", unreachable);
  addEventListener("sheet:done", () => {
    dialog.close();
    changed();
  });
}
