// The House rules page, which is the second half of the first page's form.
import { watchStart } from "./draft.js";

const form = document.querySelector("form[data-first-page]");
if (form instanceof HTMLFormElement) watchStart(form);
// A page kept for the Back button holds a spent form.
addEventListener("pageshow", (event) => event.persisted && location.reload());
