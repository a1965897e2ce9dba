// Everything behind the table opens over it, so that the table keeps sending and stays live.
import { csrfToken } from "./outbox.js";
import { element } from "./pad.js";
import { markSeated } from "../page.js";
import { shieldAgain } from "../shield.js";

const dialog = document.querySelector("dialog");
const sheet = document.getElementById("sheet");

export const sheetIsOpen = () => Boolean(dialog?.open);

function show() {
  if (!dialog.open) dialog.showModal();
  if (!history.state?.sheet) history.pushState({ sheet: true }, "");
  (sheet.querySelector("[aria-invalid=true]") ?? sheet.querySelector("#sheet-title")).focus({ preventScroll: true });
  dialog.scrollTop = 0;
  sheet.querySelector("[aria-invalid=true]")?.scrollIntoView({ block: "center" });
  markSeated();
}

export function unreachable(failure) {
  // A form may have arrived although its answer did not.
  const text = failure?.detail.requestConfig.verb === "post"
    ? "No answer, so that has to wait. It is safe to send again: it will count once."
    : "No connection, so that has to wait. Bids and counts can still be entered.";
  const notice = element("p", { className: "notice error", role: "alert" }, text);
  if (dialog.open) {
    sheet.querySelector(".notice.error")?.remove();
    sheet.firstElementChild.after(notice);
    return notice.scrollIntoView({ block: "center" });
  }
  document.getElementById("notice").replaceChildren(notice);
  setTimeout(() => notice.remove(), 4000);
}

// `sent` says whether this phone's own taps have landed, since a sheet must show them.
export function runSheets(sent, changed) {
  if (!dialog) return;
  addEventListener("click", async (event) => {
    if (event.target === dialog || event.target.closest("[data-close]")) return dialog.close();
    const link = event.target.closest("a[data-sheet]");
    if (!link || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    document.body.classList.add("opening-sheet");
    if (await sent()) await htmx.ajax("GET", link.href, { source: sheet, target: sheet }).catch(() => {});
    else unreachable();
    document.body.classList.remove("opening-sheet");
  });
  // Back closes a sheet. The step that it takes stays for the next sheet, and is skipped if unused.
  addEventListener("popstate", ({ state }) => {
    if (state?.sheet) return;
    if (dialog.open) dialog.close();
    else history.back();
  });
  addEventListener("htmx:configRequest", ({ detail }) => (detail.headers["X-CSRFToken"] = csrfToken()));
  sheet.addEventListener("htmx:afterSwap", show);
  for (const failure of ["htmx:sendError", "htmx:timeout"]) addEventListener(failure, unreachable);
  addEventListener("sheet:done", () => {
    shieldAgain();
    dialog.close();
    changed();
  });
}
